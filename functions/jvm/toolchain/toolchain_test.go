package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// bareMachine hides whatever Java this machine has, and returns a folder that holds empty files.
func bareMachine(t *testing.T, files ...string) string {
	for _, name := range []string{"PATH", "JAVA_HOME", "HIVE_HOME", "HADOOP_HOME", "SPARK_HOME"} {
		t.Setenv(name, "")
	}
	root := t.TempDir()
	t.Setenv(CacheVariable, filepath.Join(root, "cache"))
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, file), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestHiveIsLookedForInOrder(t *testing.T) {
	root := bareMachine(t, "deps/hive-exec-1.2.1.jar", "hive/lib/hive-exec-3.1.3.jar",
		"hadoop/share/hadoop/common/hadoop-common-3.3.0.jar",
		"spark/jars/hive-exec-2.3.9-core.jar", "spark/jars/hadoop-client-api-3.4.2.jar",
		"cache/toolchain/pyspark/jars/hive-exec-2.3.10-core.jar", "cache/toolchain/pyspark/jars/hadoop-client-api-3.4.2.jar")
	expect := func(want string, classpath ...string) {
		t.Helper()
		if hive, err := FindHive(Expand(classpath)); err != nil || hive.Version() != want {
			t.Errorf("got %+v and %v, want %s", hive, err, want)
		}
	}
	expect("2.3.10")
	t.Setenv("SPARK_HOME", filepath.Join(root, "spark"))
	t.Setenv("HIVE_HOME", filepath.Join(root, "hive"))
	expect("2.3.9") // that Hive has no Hadoop
	t.Setenv("HADOOP_HOME", filepath.Join(root, "hadoop"))
	expect("3.1.3")
	expect("1.2.1", filepath.Join(root, "deps", "*"))
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	root := bareMachine(t, "hive/lib/hive-exec-3.1.3.jar")
	if _, err := FindJDK(); !errors.Is(err, ErrNoJava) || !strings.Contains(err.Error(), "JAVA_HOME") {
		t.Errorf("got %v", err)
	}
	t.Setenv("HIVE_HOME", filepath.Join(root, "hive"))
	if _, err := FindHive(nil); !errors.Is(err, ErrNoJava) || !strings.Contains(err.Error(), "set HADOOP_HOME") {
		t.Errorf("got %v", err)
	}
	if advice := Advice(false, true); !strings.Contains(advice, "pip install") ||
		!strings.Contains(advice, filepath.Join(root, "cache", "toolchain")) {
		t.Errorf("got %s", advice)
	}
}

func TestPythonIsAskedForPysparkOnlyOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this Python is a shell script")
	}
	root := bareMachine(t)
	t.Setenv("PATH", root)
	if err := os.WriteFile(filepath.Join(root, "python3"), []byte("#!/bin/sh\necho asked >> \"$0.log\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if _, err := FindSpark(); !errors.Is(err, ErrNoJava) {
			t.Errorf("got %v", err)
		}
	}
	if log, err := os.ReadFile(filepath.Join(root, "python3.log")); string(log) != "asked\n" {
		t.Errorf("got %q and %v", log, err)
	}
}
