package expr

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"udaflab/sim/lazy"
	"udaflab/sim/value"
)

func wordFunctions() []function {
	return []function{
		{"levenshtein(a, b)", "The fewest single-character edits that turn a into b.",
			binary(onlyText, onlyText, value.IntType, editDistance)},
		{"soundex(s)", "The four-character code of how s sounds in English; NULL for letters beyond A to Z.",
			unary(onlyText, value.StringType, soundex)},
		{"sentences(s[, language[, country]])",
			"An array of sentences, each an array of words, by the rules of English.",
			ternary(anyAsText, anyAsText.orNull(), anyAsText.orNull(), value.ArrayOf(value.ArrayOf(value.StringType)),
				func(s, _, _ string) value.Array { return sentences(s) }).withDefaults(Constant{}, Constant{})},
	}
}

func editDistance(a, b string) int64 { return int64(levenshtein.ComputeDistance(a, b)) }

func soundex(s string) value.Value {
	const sounds = "0123012-02245501262301-202" // of A to Z; 0 parts equal sounds and - does not
	var code []byte
	var last byte
	for _, letter := range strings.ToUpper(s) {
		switch {
		case !unicode.IsLetter(letter) || len(code) == 4:
			continue
		case letter > 'Z':
			return nil
		}
		sound := sounds[letter-'A']
		if len(code) == 0 {
			code = append(code, byte(letter))
		} else if sound > '0' && sound != last {
			code = append(code, sound)
		}
		if sound != '-' {
			last = sound
		}
	}
	if len(code) == 0 {
		return ""
	}
	return (string(code) + "000")[:4]
}

var (
	// A full stop ends a sentence only before a capital. Group 1 is where the next begins.
	sentenceEnd = lazy.Regexp(`[!?。！？][.!?"')\]]*\s*()|\.["')\]]*\s+()["'(]*[^\p{Ll}\d\s"'(]`)
	word        = lazy.Regexp(`(\pL+([-_'".]\pL+)*|\pN+([.,']\pN+)*%?)+`)
)

func sentences(s string) value.Array {
	all := value.Array{}
	for s != "" {
		end := len(s)
		if match := sentenceEnd().FindStringSubmatchIndex(s); match != nil {
			end = max(match[2], match[4])
		}
		all, s = append(all, arrayOf(word().FindAllString(s[:end], -1))), s[end:]
	}
	return all
}
