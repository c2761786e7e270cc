package toolchain

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
)

const (
	ownInstall     = "udaflab's cache folder"
	pysparkVersion = "4.1.2"
)

// installFolder is where Advice puts things, so that they are found with nothing to set.
func installFolder() string {
	folder, _ := cacheFolder("toolchain") // without a cache folder, nothing is installed there
	return folder
}

// Advice returns one command that gets what is missing, with the tools that this machine has.
func Advice(needsJDK, needsHive bool) string {
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(conda); err != nil {
			continue
		}
		packages := "--no-deps pyspark=" + pysparkVersion
		if needsJDK {
			packages = "openjdk=17 pyspark=" + pysparkVersion
		}
		if needsJDK && !needsHive {
			packages = "openjdk=17"
		}
		return fmt.Sprintf(`%s create -y -p "%s" -c conda-forge %s`, conda, installFolder(), packages)
	}
	var commands []string
	if needsJDK {
		commands = append(commands, jdkCommand())
	}
	if needsHive {
		const pip = `python3 -m pip install --no-deps --target "%s" pyspark==%s`
		commands = append(commands, fmt.Sprintf(pip, installFolder(), pysparkVersion))
	}
	return strings.Join(commands, " && ")
}

func jdkCommand() string {
	_, err := exec.LookPath("dnf")
	switch {
	case runtime.GOOS == "darwin":
		return "brew install --cask temurin@17"
	case runtime.GOOS == "windows":
		return "winget install EclipseAdoptium.Temurin.17.JDK"
	case err == nil:
		return "sudo dnf install java-17-openjdk-devel"
	default:
		return "sudo apt-get install openjdk-17-jdk-headless"
	}
}
