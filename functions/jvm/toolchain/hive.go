package toolchain

import (
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hive is a set of jars that holds Hive, Hadoop's client and their libraries.
type Hive struct {
	Origin string // how it was found, such as "SPARK_HOME"
	// Path is the jars and `folder/*` entries that make it up.
	Path []string
	Jars []string
}

// FindHive looks on classpath, in HIVE_HOME and HADOOP_HOME, and then in Spark.
func FindHive(classpath []string) (Hive, error) {
	hadoop := hadoopPath(os.Getenv("HADOOP_HOME"))
	given := slices.DeleteFunc(slices.Clone(classpath), func(entry string) bool { return !isJar(entry) })
	for _, hive := range []Hive{
		hiveIn("--classpath", append(given, hadoop...)...),
		hiveIn("HIVE_HOME and HADOOP_HOME", append(hadoop, under(os.Getenv("HIVE_HOME"), "lib", "*"))...),
	} {
		if hive.isWhole() {
			return hive, nil
		}
	}
	if spark, err := FindSpark(); err == nil {
		return spark.Hive(), nil
	}
	if hiveIn("", append(given, under(os.Getenv("HIVE_HOME"), "lib", "*"))...).Version() != "" {
		return Hive{}, missing("Hive's jars were found, but not Hadoop's, which they need; set HADOOP_HOME")
	}
	const places = "on --classpath, in HIVE_HOME, in SPARK_HOME or in pyspark"
	return Hive{}, missing("Java functions need Hive's jars, and there are none " + places)
}

func hadoopPath(home string) []string {
	var path []string
	for part := range strings.FieldsSeq("common common/lib hdfs mapreduce yarn") {
		path = append(path, under(home, "share", "hadoop", part, "*"))
	}
	return slices.Clip(path)
}

func hiveIn(origin string, path ...string) Hive {
	path = slices.DeleteFunc(slices.Clone(path), func(entry string) bool { return entry == "" })
	return Hive{origin, path, Expand(path)}
}

// Expand replaces each `folder/*` of a class path with the folder's jars.
func Expand(classpath []string) []string {
	var expanded []string
	for _, entry := range classpath {
		if filepath.Base(entry) != "*" {
			expanded = append(expanded, entry)
			continue
		}
		files, _ := os.ReadDir(filepath.Dir(entry)) // java, too, takes a missing folder as empty
		for _, file := range files {
			if isJar(file.Name()) {
				expanded = append(expanded, filepath.Join(filepath.Dir(entry), file.Name()))
			}
		}
	}
	return expanded
}

func isJar(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jar") }

// Named returns the jars whose names start with one of the space-separated prefixes.
func (h Hive) Named(prefixes string) []string {
	starts := strings.Fields(prefixes)
	return slices.DeleteFunc(slices.Clone(h.Jars), func(jar string) bool {
		name := filepath.Base(jar)
		return !slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) })
	})
}

// Core returns the jars that nearly every function needs. Opening only these saves most of a second.
func (h Hive) Core() []string {
	return h.Named(`hive-exec hive-serde hive-common hive-storage-api hive-shims hadoop-client-api
		hadoop-client-runtime hadoop-common hadoop-mapreduce-client-core slf4j-api jcl-over-slf4j commons-logging
		commons-lang commons-codec guava failureaccess joda-time jackson-core jackson-databind jackson-annotations
		kryo minlog objenesis`)
}

// Version returns Hive's version, or "" if Hive is not among the jars.
func (h Hive) Version() string { return versionOf(h.Named("hive-exec")) }

// Folder returns where Hive's main jar is.
func (h Hive) Folder() string { return filepath.Dir(append(h.Named("hive-exec"), "")[0]) }

func (h Hive) isWhole() bool {
	return h.Version() != "" && len(h.Named("hadoop-common hadoop-client-api")) > 0
}

func versionOf(jars []string) string {
	if len(jars) == 0 {
		return ""
	}
	version := regexp.MustCompile(`-(\d+\.\d+\.\d+)`).FindStringSubmatch(filepath.Base(jars[0]))
	if version != nil {
		return version[1]
	}
	return "of unknown version"
}

// Spark is an installation of Spark that was built with Hive.
type Spark struct {
	Home    string
	Origin  string
	Version string
}

// Hive returns Spark's own jars, which hold Hive.
func (s Spark) Hive() Hive { return hiveIn(s.Origin, under(s.Home, "jars", "*")) }

// FindSpark looks in SPARK_HOME, and then for an installed pyspark.
func FindSpark() (Spark, error) {
	for origin, home := range sparkHomes() {
		if jars := (Spark{Home: home}).Hive(); jars.isWhole() {
			return Spark{home, origin, versionOf(jars.Named("spark-core"))}, nil
		}
	}
	return Spark{}, missing("there is no Spark with Hive's jars in SPARK_HOME, and no installed pyspark")
}

// sparkHomes yields the places where Spark may be, the quickest to find first.
func sparkHomes() iter.Seq2[string, string] {
	return func(yield func(origin, home string) bool) {
		submit, _ := exec.LookPath("spark-submit")
		if !yield("SPARK_HOME", os.Getenv("SPARK_HOME")) || !yield("PATH", under(resolved(submit), "..", "..")) {
			return
		}
		for _, packages := range []string{"", "site-packages", "Lib/site-packages", "lib/python*/site-packages"} {
			homes, _ := filepath.Glob(under(installFolder(), packages, "pyspark"))
			if len(homes) > 0 && !yield(ownInstall, homes[0]) {
				return
			}
		}
		_ = yield("pyspark", pysparkOf("python3")) && yield("pyspark", pysparkOf("python"))
	}
}

// pysparks remembers each Python's answer by its path, since asking can take a second.
var pysparks sync.Map

func pysparkOf(python string) string {
	path, _ := exec.LookPath(python)
	ask, _ := pysparks.LoadOrStore(path, sync.OnceValue(func() string { return askForPyspark(path) }))
	return ask.(func() string)()
}

func askForPyspark(python string) string {
	const script = `import sys; sys.path.pop(0); import importlib.util; ` +
		`print(importlib.util.find_spec("pyspark").origin)`
	origin, _ := exec.Command(python, "-c", script).Output() // empty without Python or pyspark
	return under(strings.TrimSpace(string(origin)), "..")
}
