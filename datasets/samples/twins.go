package samples

import (
	"regexp"
	"strings"
)

const twinSuffix = "-java"

// twinned are the scenarios that have a Java twin: the same tables, query and cases, on Java functions.
var twinned = []string{"app-events", "create-date", "vehicle-count", "static-path"}

var javaFunctions = strings.NewReplacer(
	"create_date.star", "example/CreateDate.java", "mcount.star", "example/MCount.java",
	"lookup_rate.star", "example/LookupRate.java",
	"log_field.star", "example/LogField.java", "event_json.star", "example/EventJson.java")

// twinOf returns the text of a scenario's Java twin, which comes after every scenario that needs no Java.
func twinOf(text string) string {
	text = regexp.MustCompile(`(?m)^title: .*`).ReplaceAllString(text, "$0, in Java")
	text = regexp.MustCompile(`(?m)^group: .*\norder: `).ReplaceAllString(text, "group: Java (needs a JDK)\norder: 90")
	return javaFunctions.Replace(text)
}
