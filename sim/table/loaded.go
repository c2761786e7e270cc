package table

// Loaded is a table, and what the user should know about how it was read.
type Loaded struct {
	Table   *Table
	Notices []string
	Layout  Layout // of its first file
}

// A Layout is how a file turned out to be written.
type Layout struct {
	Format    string // such as csv; empty for an empty file
	Delimiter string // empty unless it is delimited text
	Header    bool
}
