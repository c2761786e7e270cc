package script

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/lib/json"
	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"

	"udaflab/sim/lifecycle"
)

// workingFolder is where a task resolves a relative path.
const workingFolder = "/user/hive/"

// library returns what every script can name, beyond Starlark's own built-ins.
var library = sync.OnceValue(func() starlark.StringDict {
	return starlark.StringDict{
		"json":       json.Module,
		"math":       math.Module,
		"fail":       builtin("fail", refuse),
		"range":      builtin("range", boundedRange),
		"read_file":  builtin("read_file", readFile),
		returnedName: builtin("return", noteReturn),
		reachedName:  builtin("reached", noteReached),
		repeatName:   builtin("repeat", boundedRepeat),
	}
})

// An invocation is one call of a built-in.
type invocation struct {
	thread *starlark.Thread
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func builtin(name string, run func(invocation) (starlark.Value, error)) starlark.Value {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return run(invocation{thread, args, kwargs})
	})
}

// method returns a built-in that takes from least to most arguments, by position.
func method(name string, least, most int, run func(args starlark.Tuple) (starlark.Value, error)) starlark.Value {
	return builtin(name, func(c invocation) (starlark.Value, error) {
		if len(c.kwargs) > 0 || len(c.args) < least || len(c.args) > most { // Starlark words the error
			return nil, starlark.UnpackPositionalArgs(name, c.args, c.kwargs, least, make([]any, most)...)
		}
		return run(slices.Clip(c.args))
	})
}

// refuse is Starlark's fail, marked as deliberate.
func refuse(c invocation) (starlark.Value, error) {
	_, err := starlark.Call(c.thread, starlark.Universe["fail"], c.args, c.kwargs)
	message := cmp.Or(strings.TrimPrefix(err.Error(), "fail: "), "the function called fail")
	return nil, &lifecycle.Failure{Cause: lifecycle.Refused, Message: message}
}

func readFile(c invocation) (starlark.Value, error) {
	var name string
	if err := starlark.UnpackArgs("read_file", c.args, c.kwargs, "path", &name); err != nil {
		return nil, err
	}
	process := moduleOf(c.thread).process
	if process == nil {
		return nil, errors.New("read_file works only inside a method, since files belong to a task")
	}
	wanted := absolute(name)
	if text, ok := process.Files[wanted]; ok {
		return starlark.String(text), nil
	}
	for known, text := range process.Files {
		if absolute(known) == wanted {
			return starlark.String(text), nil
		}
	}
	return nil, fmt.Errorf("%s: %s", "File does not exist", wanted) // Hadoop's own words
}

func absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(workingFolder, name)
}

// noteReturn passes a result on, and records the line of its return statement.
func noteReturn(c invocation) (starlark.Value, error) {
	moduleOf(c.thread).resultLine = int(c.thread.DebugFrame(1).Position().Line)
	return c.args[0], nil
}
