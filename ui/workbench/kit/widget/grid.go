package widget

import (
	"slices"

	"udaflab/sim/table"
	"udaflab/sim/value"
	"udaflab/sim/words"
	"udaflab/ui/show"
	"udaflab/ui/text"
	"udaflab/ui/theme"
)

const (
	// sampleRows is how many of the first rows, besides those in view, set the widths, so that columns hold still.
	sampleRows = 40
	// readAhead is how many rows are read on either side of those in view.
	readAhead = 128
	columnGap = 2
	// narrowest is how far a column is squeezed before those to its right are left out.
	narrowest = 8
	widest    = 400
)

// A Grid draws rows in columns. It reads only those near what it draws.
type Grid struct {
	// Left is the first column to draw.
	Left int
	// Types, if set, adds a line under the names.
	Types []string
	// Mark, if set, restyles each cell once it has its width.
	Mark func(row, column int, cell text.Line) text.Line

	names   []string
	rows    table.Rows
	printer show.Printer
	sampled []gridColumn
	drawn   []gridColumn // from Left on, as last drawn

	from   int // of cached
	cached []value.Row
}

type gridColumn struct {
	width   int
	numeric bool
}

// NewGrid returns a grid of rows under their columns' names.
func NewGrid(printer show.Printer, names []string, rows table.Rows) *Grid {
	return &Grid{names: names, rows: rows, printer: printer}
}

// NewTableGrid returns a grid of a table, with its columns' types.
func NewTableGrid(printer show.Printer, t *table.Table) *Grid {
	g := NewGrid(printer, value.Names(t.Columns), t.Rows())
	for _, column := range t.Columns {
		g.Types = append(g.Types, column.Type.String())
	}
	return g
}

// Size says how many rows and columns there are.
func (g *Grid) Size() string {
	return words.Count(g.Len(), "row") + ", " + words.Count(len(g.names), "column")
}

// Len returns the number of rows.
func (g *Grid) Len() int { return g.rows.Len() }

// Names returns the names of the columns.
func (g *Grid) Names() []string { return g.names }

// Read returns rows [from, to).
func (g *Grid) Read(from, to int) ([]value.Row, error) {
	if from >= to {
		return nil, nil
	}
	if from < g.from || to > g.from+len(g.cached) {
		start := max(from-readAhead, 0)
		rows, err := g.rows.Read(start, min(to+readAhead, g.Len()))
		if err != nil {
			return nil, err
		}
		g.from, g.cached = start, rows
	}
	return g.cached[from-g.from : to-g.from], nil
}

// Draw returns the heading, and a line of at most width cells for each of rows [from, to).
func (g *Grid) Draw(from, to, width int) (heading, lines []text.Line) {
	if g.sampled == nil {
		g.sampled = g.sample()
	}
	rows, err := g.Read(from, to)
	if err != nil {
		failure := []text.Line{text.Styled(theme.Bad, err.Error())}
		return make([]text.Line, 1+min(len(g.Types), 1)), slices.Repeat(failure, to-from)
	}
	columns := slices.Clone(g.sampled)
	cells := make([][]text.Line, len(rows))
	for i, row := range rows {
		cells[i], columns = g.measure(row, columns)
	}
	left := min(g.Left, len(columns))
	g.drawn = squeeze(columns[left:], width)
	heading = append(heading, g.join(-1, labels(theme.Muted|theme.Bold, g.names)).Cut(width))
	if g.Types != nil {
		heading = append(heading, g.join(-1, labels(theme.Muted, g.Types)).Cut(width))
	}
	for i, row := range cells {
		lines = append(lines, g.join(from+i, row).Cut(width))
	}
	return heading, lines
}

// DrawShowing is Draw, scrolled sideways no more than it takes to show a column.
func (g *Grid) DrawShowing(column, from, to, width int) (heading, lines []text.Line) {
	for g.Left = min(g.Left, column); ; g.Left++ {
		heading, lines = g.Draw(from, to, width)
		if g.Left == column || g.ColumnAt(width+columnGap) > column {
			return heading, lines
		}
	}
}

// ColumnAt returns the column that was last drawn at x, with the gap after it. Past the last, it is their number.
func (g *Grid) ColumnAt(x int) int {
	for i, c := range g.drawn {
		x -= c.width + columnGap
		if x < 0 {
			return g.Left + i
		}
	}
	return g.Left + len(g.drawn)
}

func labels(style theme.Style, names []string) []text.Line {
	lines := make([]text.Line, len(names))
	for i, name := range names {
		lines[i] = text.Styled(style, name)
	}
	return lines
}

func (g *Grid) sample() []gridColumn {
	columns := make([]gridColumn, len(g.names))
	for i, name := range g.names {
		columns[i].width = text.Plain(name).Width()
		if g.Types != nil {
			columns[i].width = max(columns[i].width, text.Width(g.Types[i]))
		}
	}
	rows, _ := g.Read(0, min(sampleRows, g.Len())) // Draw reports what cannot be read
	for _, row := range rows {
		_, columns = g.measure(row, columns)
	}
	return columns
}

// measure prints a row, and widens columns to hold it.
func (g *Grid) measure(row value.Row, columns []gridColumn) ([]text.Line, []gridColumn) {
	cells := make([]text.Line, len(row))
	for i, v := range row {
		if i == len(columns) {
			columns = append(columns, gridColumn{})
		}
		cells[i] = g.printer.Cell(v, widest)
		columns[i] = gridColumn{max(columns[i].width, cells[i].Width()), columns[i].numeric || show.IsNumber(v)}
	}
	return cells, columns
}

// squeeze narrows the widest columns until all fit in width, or none can give more.
func squeeze(columns []gridColumn, width int) []gridColumn {
	total := func(limit int) int {
		sum := -columnGap
		for _, c := range columns {
			sum += min(c.width, limit) + columnGap
		}
		return sum
	}
	limit := max(width, narrowest)
	for limit > narrowest && total(limit) > width {
		limit--
	}
	for i := range columns {
		columns[i].width = min(columns[i].width, limit)
	}
	return columns
}

// join sets the cells of a row, or of a heading if row is -1, in their columns.
func (g *Grid) join(row int, cells []text.Line) text.Line {
	gap := text.Plain(text.Spaces(columnGap))
	parts := make([]text.Line, 0, 2*len(cells))
	for i, cell := range cells[min(g.Left, len(cells)):] {
		if i > 0 {
			parts = append(parts, gap)
		}
		if g.drawn[i].numeric {
			cell = cell.FitRight(g.drawn[i].width)
		} else {
			cell = cell.Fit(g.drawn[i].width)
		}
		if g.Mark != nil && row >= 0 {
			cell = g.Mark(row, g.Left+i, cell)
		}
		parts = append(parts, cell)
	}
	return text.Join(parts...)
}
