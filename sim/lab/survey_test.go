package lab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"udaflab/functions/jvm/jvmtest"
	"udaflab/sim/check"
	"udaflab/sim/lab"
	"udaflab/sim/lab/labtest"
	"udaflab/sim/scenario"
)

// The functions are those with which package check is tested. Each of Inputs and Stages has a fault that Variant turns
// off. Without UDAFLAB_THOROUGH, a quarter of them is taken.
func TestFaultsAreFoundFromTheirFolderAlone(t *testing.T) {
	jvmtest.Need(t)
	l, folder := labtest.New(), t.TempDir()
	defer l.Close()
	if err := os.CopyFS(folder, os.DirFS("../check/testdata/java")); err != nil {
		t.Fatal(err)
	}
	faulty, found := 0, 0
	for _, variant := range []string{"true", "false"} {
		text := "final class Variant { static final boolean FAULTY = " + variant + "; }"
		if err := os.WriteFile(filepath.Join(folder, "Variant.java"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		functions, err := l.List(t.Context(), lab.Places{Paths: []string{folder}})
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range functions {
			if i%4 != 0 && os.Getenv("UDAFLAB_THOROUGH") == "" {
				continue
			}
			s := l.CheckAlone(t.Context(), f, scenario.Plan{}, lab.CheckOptions{Budget: 200}, time.Hour)
			if s.Checked == nil {
				t.Fatalf("%s was not checked: %v %v", f.Class, s.Err, s.Call.Refusal)
			}
			errors := s.Checked.Count(check.Error)
			hasFault := variant == "true" && !strings.HasPrefix(f.Class, "Sound") && strings.Count(f.Class, "$") == 1
			if hasFault {
				faulty, found = faulty+1, found+min(errors, 1)
			} else if errors > 0 {
				t.Errorf("%s is sound, but %s: %s", f.Class, s.Call, s.Checked.Findings[0].Message)
			}
		}
	}
	t.Logf("found %d of %d", found, faulty)
	if faulty == 0 || found*100 < faulty*80 {
		t.Errorf("found %d of %d", found, faulty)
	}
}
