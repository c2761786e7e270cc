package words

import (
	"strings"
	"unicode/utf8"
)

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
