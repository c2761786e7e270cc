package pig

import (
	"testing"

	"udaflab/sim/lifecycle"
)

func TestEveryMethodSaysWhatItDoes(t *testing.T) {
	for name, d := range catalogue {
		o, info := &object{function: d.make(), file: d.file}, d.info()
		for _, method := range lifecycle.Methods() {
			inherited := method == lifecycle.Finish && info.Kind == lifecycle.PigEval
			defined := inherited || o.Locate(method).Line > 0
			if said := info.Does[method]; defined != (said != "") {
				t.Errorf("%s.%s: defined is %v, and it says %q", name, method, defined, said)
			}
		}
	}
}

func TestEveryMethodCanBeShownInItsSource(t *testing.T) {
	for name, d := range catalogue {
		o := &object{function: d.make(), file: d.file}
		for _, method := range d.info().Methods {
			if at := o.Locate(method); at.File != d.file || at.Line == 0 {
				t.Errorf("%s.%s is at %+v", name, method, at)
			}
		}
	}
	storage := &object{function: &pigStorage{}, file: "pigstorage.go"}
	if at := storage.Locate(lifecycle.PrepareToWrite); at.File != inheritedFile {
		t.Errorf("an inherited method is at %+v", at)
	}
}
