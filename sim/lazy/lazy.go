// Package lazy puts off work until it is needed, so that the program starts quickly.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles pattern, which must be valid, when it is first called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
