package queries

import (
	"slices"
	"strings"

	"udaflab/sim/hiveql/syntax"
)

// A Language is what statements are written in.
type Language string

// The languages.
const (
	HiveQL   Language = "HiveQL"
	PigLatin Language = "Pig Latin"
)

// LanguageOf goes by the first statement that only one language could start so. Where none does, it returns otherwise.
func LanguageOf(statements string, otherwise Language) Language {
	tokens := codeTokens(statements)
	for i, token := range tokens {
		if i > 0 && tokens[i-1].Text != ";" {
			continue
		}
		switch word := strings.ToUpper(token.Text); {
		case i+1 < len(tokens) && tokens[i+1].Text == "=", among(word, "DEFINE REGISTER DUMP STORE %"):
			return PigLatin
		case among(word, "SELECT WITH FROM CREATE INSERT LOAD ADD DROP USE ("):
			return HiveQL
		}
	}
	return otherwise
}

// codeTokens leaves out the comments. HiveQL's tokens serve for Pig Latin too.
func codeTokens(statements string) []syntax.Token {
	isComment := func(t syntax.Token) bool { return t.Kind == syntax.CommentToken }
	return slices.DeleteFunc(syntax.Tokenize(statements), isComment)
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// takeRelations are the operators of Pig Latin that a relation's name follows.
const takeRelations = "GROUP FOREACH FILTER ORDER LIMIT DUMP DESCRIBE STORE"

var keywords = map[Language][]string{
	HiveQL: strings.Split(`SELECT,FROM,WHERE,GROUP BY,HAVING,ORDER BY,LIMIT,DISTINCT,AS,AND,OR,NOT,NULL,IS,IN,LIKE,`+
		`RLIKE,BETWEEN,CASE,WHEN,THEN,ELSE,END,CAST,JOIN,LEFT,RIGHT,FULL,OUTER,CROSS,ON,LATERAL VIEW,OVER,`+
		`PARTITION BY,ROWS,RANGE,UNBOUNDED,PRECEDING,FOLLOWING,CURRENT ROW,UNION ALL,WITH,ASC,DESC,SORT BY,`+
		`DISTRIBUTE BY,CLUSTER BY,SET,CREATE,TABLE,TEMPORARY FUNCTION,INSERT,INTO,VALUES,TRUE,FALSE`, ","),
	PigLatin: strings.Fields(`LOAD USING AS FILTER BY GROUP ALL FOREACH GENERATE FLATTEN ORDER ASC DESC LIMIT DISTINCT
		DUMP DESCRIBE STORE INTO DEFINE REGISTER SET PARALLEL AND OR NOT IS NULL IN MATCHES CASE WHEN THEN ELSE END
		chararray bytearray boolean double float long int`),
}
