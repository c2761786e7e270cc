// Package samples holds the functions that the bundled scenarios name, and the
// templates from which a user's own function starts.
package samples

import "embed"

// FS holds each script under its bare file name, and under java the course's classes, some of which are left unwritten.
//
//go:embed *.star java
var FS embed.FS
