package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// tree writes files, given as paths and texts, in a new folder.
func tree(t *testing.T, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(root, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestPlaces(t *testing.T) {
	const hive = "import org.apache.hadoop.hive.ql.exec.UDF;"
	root := tree(t,
		"empty/pom.xml", "<project><parent><groupId>com.my-shop</groupId></parent></project>",
		"kotlin/build.gradle.kts", `group = "org.shop"`,
		"full/pom.xml", "<project/>",
		"full/src/main/java/a/util/A.java", "package a.util;", "full/src/main/java/a/util/B.java", "package a.util;",
		"full/src/main/java/a/udf/C.java", "package a.udf;"+hive,
		"full/src/test/java/a/D.java", "package a;"+hive, "full/src/test/java/a/E.java", "package a;"+hive,
		"full/target/F.java", hive, "full/target/G.java", hive)
	for from, want := range map[string][2]string{
		"empty":                     {"empty/src/main/java/com/my_shop", "com.my_shop"},
		"kotlin":                    {"kotlin/src/main/java/org/shop", "org.shop"},
		"full":                      {"full/src/main/java/a/udf", "a.udf"},
		"full/src/test/java/a":      {"full/src/main/java/a/udf", "a.udf"},
		"full/src/main/java/a/util": {"full/src/main/java/a/util", "a.util"},
	} {
		got, _ := PlaceFor(filepath.Join(root, from))
		if got.Folder != filepath.Join(root, want[0]) || got.Package != want[1] {
			t.Errorf("from %s: got %+v, want %v", from, got, want)
		}
	}
	if got, inProject := PlaceFor(root); inProject {
		t.Errorf("outside a project: got %+v", got)
	}
}

func TestAModuleBelongsToTheBuildThatListsIt(t *testing.T) {
	const latin = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	root := tree(t,
		"pom.xml", latin+"<project><name>Z\xfcrich</name><modules><module>libs</module></modules></project>",
		"libs/pom.xml", "<project><modules><module>hive/udfs</module></modules></project>",
		"libs/hive/udfs/pom.xml", "<project/>", "libs/alone/pom.xml", "<project/>")
	for module, want := range map[string]string{"libs/hive/udfs": "", "libs/alone": "libs/alone"} {
		if got := mavenRoot(filepath.Join(root, module)); got != filepath.Join(root, want) {
			t.Errorf("%s: got %s", module, got)
		}
	}
}

func TestAModuleGetsTheSourcesOfThoseThatItNeeds(t *testing.T) {
	root := tree(t, "a/src/x", "", "b/src/x", "", "c/src/x", "", "lombok.jar", "")
	at := func(paths ...string) []string { return from(root, paths) }
	all := []Module{
		{Folder: "a", Sources: at("a/src", "a/absent"), Classpath: at("b/out")},
		{Folder: "b", Sources: at("b/src"), Outputs: at("b/out"), Classpath: at("lombok.jar"), Processors: at("lombok.jar")},
		{Folder: "c", Sources: at("c/src"), Outputs: at("c/out")},
	}
	got := all[0].linked(all)
	if !slices.Equal(slices.Concat(got.Sources, got.Classpath, got.Processors),
		at("a/src", "b/src", "lombok.jar", "lombok.jar")) {
		t.Errorf("got %+v", got)
	}
}

func TestEngines(t *testing.T) {
	for want, jars := range map[string][]string{
		"Hive 3.1.2":           {"hive-serde-3.1.2.jar", "hive-exec-3.1.2.jar"},
		"Hive 2.1.1-cdh6.3.2":  {"hive-exec-2.1.1-cdh6.3.2-core.jar"},
		"Spark 3.5.1":          {"hive-exec-2.3.9-core.jar", "spark-hive_2.12-3.5.1.jar"},
		"Spark 4.0.0-preview2": {"spark-sql_2.13-4.0.0-preview2.jar"},
		" ":                    {"guava-18.0.jar"},
	} {
		if name, version := (Module{Classpath: jars}).Engine(); name+" "+version != want {
			t.Errorf("%v: got %s %s, want %s", jars, name, version, want)
		}
	}
}
