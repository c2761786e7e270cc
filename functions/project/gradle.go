package project

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
)

var gradleSettings = []string{"settings.gradle", "settings.gradle.kts"}

var gradle = tool{
	name: "Gradle", command: "gradle", wrapper: "gradlew",
	buildFiles: append([]string{"build.gradle", "build.gradle.kts"}, gradleSettings...),
	settings:   []string{"gradle.properties", "gradle.lockfile", "gradle/libs.versions.toml"},
	root:       gradleRoot, ask: askGradle,
}

//go:embed modules.gradle
var gradleScript []byte

// gradleRoot returns the nearest folder with a settings file, as Gradle does.
func gradleRoot(folder string) string {
	for _, above := range upFrom(folder) {
		if firstIn(above, gradleSettings) != "" {
			return above
		}
	}
	return folder
}

// askGradle leaves no daemon behind.
func askGradle(run func(args ...string) error, scratch string) ([]Module, error) {
	script := filepath.Join(scratch, "modules.gradle")
	if err := os.WriteFile(script, gradleScript, 0o600); err != nil {
		return nil, err
	}
	err := run("--quiet", "--no-daemon", "--console=plain", "-Dorg.gradle.configuration-cache=false",
		"--init-script", script, "-PudaflabFolder="+scratch, "udaflabModule")
	if err != nil {
		return nil, err
	}
	answers, _ := filepath.Glob(filepath.Join(scratch, "*.json"))
	modules := make([]Module, len(answers))
	for i, path := range answers {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, &modules[i]); err != nil {
			return nil, err
		}
	}
	return modules, nil
}
