package jvm

import (
	"os"
	"path/filepath"
	"testing"

	"udaflab/functions/jvm/jvmtest"
	"udaflab/sim/value"
)

// The JVM is kept from one edit to the next, and its compiler must remember nothing of the last.
func TestEachEditIsCompiledAsIfItWereTheFirst(t *testing.T) {
	jvmtest.Need(t)
	folder := t.TempDir()
	main := filepath.Join(folder, "Say.java")
	write := func(answer, more string) {
		writeFile(t, main, "import java.util.*;\npublic class Say extends org.apache.hadoop.hive.ql.exec.UDF {\n"+
			"public String evaluate() { return "+answer+"; } }\n"+more)
	}
	wantAnswer := func(want value.Value) {
		t.Helper()
		expect(t, greeting(t, mustLoad(t, shared, main)).Value, want)
	}
	for _, word := range []string{"one", "three"} {
		write("Word.TEXT + new Object() {}.getClass().getName()", `class Word { static final String TEXT = "`+word+`"; }`)
		wantAnswer(word + "Say$1")
	}
	write("Word.TEXT", "")
	expectLoadError(t, main, nil, "cannot find variable Word")

	write("Random.class.getName()", "")
	wantAnswer("java.util.Random")
	neighbour := writeFile(t, filepath.Join(folder, "Random.java"), "class Random {}")
	write("Random.class.getName()", "// beside a class that hides the library's")
	wantAnswer("Random")
	if err := os.Remove(neighbour); err != nil {
		t.Fatal(err)
	}
	wantAnswer("java.util.Random")
}
