// Package docs gives the program those pages of the manual that it shows itself.
package docs

import _ "embed" // for the pages

// Glossary is the page that defines every term, in Markdown tables.
//
//go:embed glossary.md
var Glossary string
