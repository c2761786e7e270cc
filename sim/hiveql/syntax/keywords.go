package syntax

import (
	"strings"
	"sync"

	"udaflab/sim/value"
)

// A reserved word is a name only in backticks. The grammar's own words are never even a function's name.
const (
	grammarWords = `ALL AND AS BETWEEN BY CASE CAST CREATE CROSS DISTINCT DIV DROP ELSE END EXCEPT EXISTS FALSE FROM
	FULL GROUP HAVING IN INNER INSERT INTERSECT INTO IS JOIN LATERAL MINUS NOT NULL ON OR ORDER OUTER OVER PARTITION
	SELECT TABLE TABLESAMPLE THEN TRUE UNION USING WHEN WHERE WINDOW WITH`
	reservedWords = `ALTER ARRAY AUTHORIZATION BIGINT BINARY BOOLEAN BOTH CHAR COLUMN COMMIT CONF CONSTRAINT CUBE
	CURRENT CURRENT_DATE CURRENT_TIMESTAMP CURSOR DATABASE DATE DECIMAL DELETE DESCRIBE DOUBLE EXCHANGE EXTENDED
	EXTERNAL EXTRACT FETCH FLOAT FLOOR FOLLOWING FOR FOREIGN FUNCTION GRANT GROUPING IF IMPORT INT INTEGER INTERVAL LEFT
	LESS LIKE LOCAL MACRO MAP MERGE MORE NONE OF ONLY OUT PARTIALSCAN PERCENT PRECEDING PRECISION PRESERVE PRIMARY
	PROCEDURE RANGE READS REDUCE REFERENCES REGEXP REVOKE RIGHT RLIKE ROLLBACK ROLLUP ROW ROWS SET SMALLINT START
	TIMESTAMP TO TRANSFORM TRIGGER TRUNCATE UNBOUNDED UNIQUEJOIN UPDATE USER VALUES VARCHAR`
)

// A clause word may name a column, but is never taken for an alias that has no AS.
const clauseWords = `CLUSTER DISTRIBUTE LIMIT NATURAL QUALIFY SORT`

const otherWords = `ADD ASC BUCKETS CLUSTERED COLLECTION COMMENT DATA DELIMITED DESC DIRECTORY ESCAPED FIELDS FILE FIRST
	FORMAT GROUPING__ID INPATH ITEMS JAR KEYS LAST LINES LOAD LOCATION MSCK NULLS OFFSET OVERWRITE PARTITIONED REPAIR
	SEMI SERDE SETS SHOW STORED STRING STRUCT TABLES TBLPROPERTIES TEMPORARY TERMINATED TINYINT USE VIEW`

type wordClass uint8

const (
	plainWord wordClass = iota
	keyword
	clauseWord
	reservedWord
	grammarWord
)

var wordClasses = sync.OnceValue(func() map[string]wordClass {
	classes := map[string]wordClass{}
	lists := []string{
		keyword: otherWords, clauseWord: clauseWords, reservedWord: reservedWords, grammarWord: grammarWords,
	}
	for class, words := range lists {
		for word := range strings.FieldsSeq(words) {
			classes[word] = wordClass(class)
		}
	}
	return classes
})

func classOf(word string) wordClass { return wordClasses()[strings.ToUpper(word)] }

// IsKeyword reports whether word, in any case, is a keyword or the name of a type.
func IsKeyword(word string) bool { return classOf(word) != plainWord }

// Quote returns name as a query must write it: in backticks, unless it is a plain word.
func Quote(name string) string {
	if token := scan(name, 0); token.Kind == WordToken && token.Text == name && classOf(name) < reservedWord {
		return name
	}
	return value.Backticked(name)
}
