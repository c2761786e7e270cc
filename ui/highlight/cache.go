package highlight

import (
	"udaflab/sim/source"
	"udaflab/ui/text"
)

// keptFiles is how many files stay highlighted. An edit makes a new one.
const keptFiles = 32

// A Cache highlights each file once. The zero Cache is ready to use.
type Cache struct {
	byText map[string][]text.Line
}

// File returns the lines of a file, without the empty one after its last line break. The caller must not change them.
func (c *Cache) File(file *source.File) []text.Line {
	lines, known := c.byText[file.Text]
	if known {
		return lines
	}
	if c.byText == nil || len(c.byText) == keptFiles {
		c.byText = map[string][]text.Line{}
	}
	lines = File(file)
	if len(lines[len(lines)-1]) == 0 {
		lines = lines[:len(lines)-1]
	}
	c.byText[file.Text] = lines
	return lines
}
