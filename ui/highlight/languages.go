package highlight

import (
	"regexp"
	"strings"
	"sync"
)

// A language is one pattern, whose groups are a comment, a string and a number; any other match is a word.
type language struct {
	token       *regexp.Regexp
	keywords    map[string]bool
	ignoresCase bool
}

const (
	quoted        = `"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`
	tripleQuoted  = `(?s:""".*?"""|'''.*?''')`
	backQuoted    = "`[^`]*`"
	blockComment  = `(?s:/\*.*?\*/)`
	slashComments = `//.*|` + blockComment
)

// define compiles a language when it is first used.
func define(comment, literal, keywords string, ignoresCase bool) func() *language {
	return sync.OnceValue(func() *language {
		l := &language{keywords: map[string]bool{}, ignoresCase: ignoresCase}
		l.token = regexp.MustCompile(`(` + comment + `)|(` + literal + `)|(\d[\w.]*)|[A-Za-z_]\w*`)
		for word := range strings.FieldsSeq(keywords) {
			l.keywords[word] = true
		}
		return l
	})
}

var (
	starlark = define(`#.*`, tripleQuoted+`|`+quoted,
		`and break continue def elif else for if in lambda load not or pass return while None True False`, false)

	golang = define(slashComments, backQuoted+`|`+quoted,
		`break case const continue default defer else false for func go if import interface map nil package
		range return select struct switch true type var`, false)

	java = define(slashComments, tripleQuoted+`|`+quoted,
		`abstract assert boolean break byte case catch char class continue default do double else enum extends
		false final finally float for if implements import instanceof int interface long new null package private
		protected public record return short static super switch synchronized this throw throws transient true
		try var void volatile while`, false)

	sql = define(`--.*|`+blockComment, backQuoted+`|`+quoted,
		`add all and as asc between by case cast cluster create cross cube current define delimited desc describe
		distinct distribute drop dump else end exists external false fields filter flatten following foreach format
		from full function generate group grouping having in inner inpath insert interval into is jar join lateral
		left like limit load local location matches not null on or order outer over overwrite parallel partition
		partitioned preceding range register right rlike rollup row rows select semi set sets sort store stored
		table temporary terminated then true unbounded union using values view when where window with`, true)
)
