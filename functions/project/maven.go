package project

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

var maven = tool{
	name: "Maven", command: "mvn", wrapper: "mvnw",
	buildFiles: []string{"pom.xml"}, settings: []string{".mvn/maven.config"},
	root: mavenRoot, ask: askMaven,
}

// A pom is the part of a POM that matters here.
type pom struct {
	Group       string   `xml:"groupId"`
	ParentGroup string   `xml:"parent>groupId"`
	Artifact    string   `xml:"artifactId"`
	Packaging   string   `xml:"packaging"`
	Modules     []string `xml:"modules>module"`
	Properties  struct {
		Encoding string `xml:"project.build.sourceEncoding"`
	} `xml:"properties"`
	Build struct {
		Folder    string   `xml:"directory"`
		Sources   string   `xml:"sourceDirectory"`
		Output    string   `xml:"outputDirectory"`
		Resources []string `xml:"resources>resource>directory"`
		Plugins   []plugin `xml:"plugins>plugin"`
	} `xml:"build"`
}

type plugin struct {
	Artifact   string   `xml:"artifactId"`
	Encoding   string   `xml:"configuration>encoding"`
	Processors []string `xml:"configuration>annotationProcessorPaths>path>artifactId"`
	Executions []struct {
		Goals   []string `xml:"goals>goal"`
		Sources []string `xml:"configuration>sources>source"`
	} `xml:"executions>execution"`
}

// readPOMs returns each project in a file: a POM has one, and the effective POM of several modules has them all.
func readPOMs(path string) (poms []pom, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(name string, input io.Reader) (io.Reader, error) {
		charset, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		return charset.NewDecoder().Reader(input), nil
	}
	for {
		token, err := decoder.Token()
		if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == "project" {
			poms = append(poms, pom{})
			err = decoder.DecodeElement(&poms[len(poms)-1], &start)
		}
		if errors.Is(err, io.EOF) {
			return poms, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
	}
}

// mavenRoot returns the highest folder whose POM has folder among its modules, at any depth.
func mavenRoot(folder string) string {
	for _, above := range upFrom(folder)[1:] {
		poms, _ := readPOMs(filepath.Join(above, "pom.xml")) // most folders have none
		isFolder := func(module string) bool { return filepath.Join(above, module) == folder }
		if len(poms) > 0 && slices.ContainsFunc(poms[0].Modules, isFolder) {
			folder = above
		}
	}
	return folder
}

// askMaven goes through the phases that compile with the compiler off.
// That generates sources, and lets a module depend on another that was never installed.
func askMaven(run func(args ...string) error, scratch string) ([]Module, error) {
	effective := filepath.Join(scratch, "effective.xml")
	ofEach := filepath.Join(scratch, "${project.groupId}+${project.artifactId}")
	err := run("--batch-mode", "--quiet", "-Dmaven.main.skip=true", "-Dmaven.test.skip=true", "test-compile",
		"dependency:build-classpath", "-Dmdep.outputFile="+ofEach, "help:effective-pom", "-Doutput="+effective)
	if err != nil {
		return nil, err
	}
	poms, err := readPOMs(effective)
	if err != nil {
		return nil, err
	}
	var modules []Module
	for _, p := range poms {
		classpath, err := os.ReadFile(filepath.Join(scratch, p.Group+"+"+p.Artifact))
		if err != nil {
			return nil, err
		}
		modules = append(modules, p.module(filepath.SplitList(strings.TrimSpace(string(classpath)))))
	}
	return modules, nil
}

// module describes an effective POM, which does not name its own folder.
func (p pom) module(classpath []string) Module {
	m := Module{Encoding: p.Properties.Encoding, Outputs: []string{p.Build.Output}}
	for _, above := range slices.Backward(upFrom(p.Build.Folder)) {
		if exists(filepath.Join(above, "pom.xml")) {
			m.Folder = above
		}
	}
	if p.Packaging == "pom" {
		return m
	}
	generated, _ := filepath.Glob(filepath.Join(p.Build.Folder, "generated-sources", "*"))
	byProcessors := func(folder string) bool { return filepath.Base(folder) == "annotations" }
	m.Sources = append([]string{p.Build.Sources}, slices.DeleteFunc(generated, byProcessors)...)
	processors := []string{"lombok"}
	for _, plugin := range p.Build.Plugins {
		if plugin.Artifact == "maven-compiler-plugin" {
			m.Encoding, processors = cmp.Or(plugin.Encoding, m.Encoding), append(processors, plugin.Processors...)
		}
		for _, execution := range plugin.Executions {
			if slices.Contains(execution.Goals, "add-source") {
				m.Sources = append(m.Sources, from(m.Folder, execution.Sources)...)
			}
		}
	}
	classpath = slices.DeleteFunc(classpath, func(entry string) bool { return filepath.Ext(entry) == ".pom" })
	m.Classpath = slices.Concat(from(m.Folder, p.Build.Resources), m.Outputs, classpath)
	for _, jar := range classpath {
		artifact := filepath.Base(filepath.Dir(filepath.Dir(jar))) // a repository has artifact/version/file
		if slices.Contains(processors, artifact) {
			m.Processors = append(m.Processors, jar)
		}
	}
	return m
}

// from makes paths absolute that start at folder.
func from(folder string, paths []string) (absolute []string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		absolute = append(absolute, path)
	}
	return absolute
}
