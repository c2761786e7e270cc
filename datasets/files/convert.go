package files

import (
	"path/filepath"

	"udaflab/datasets/cell"
	"udaflab/sim/source"
	"udaflab/sim/table"
	"udaflab/sim/value"
)

// convert types and stores the rows of every sheet.
func (l *loader) convert(sheets []*sheet, columns []column) (*table.Table, error) {
	t := &table.Table{Name: l.Name}
	sources := make([]string, len(columns))
	for i, c := range columns {
		t.Columns, sources[i] = append(t.Columns, c.Field), c.source
	}
	parts, err := eachBlock(l, sheets, func(s *sheet, read block) (table.Rows, error) {
		targets := make([]int, len(s.names))
		for i, name := range s.names {
			targets[i] = cell.Find(sources, name, i)
		}
		out := pager{store: l.store, width: len(columns)}
		err := read(new(remarks), func(cells []cell.Cell) error {
			row, err := out.next()
			for i := 0; i < len(cells) && err == nil; i++ {
				var at int
				if s.names != nil {
					at = targets[i]
				} else {
					at = cell.Find(sources, cells[i].Column, i)
				}
				if at >= 0 {
					row[at], err = columns[at].read(&cells[i], s)
				}
			}
			return err
		})
		return out.finish(err)
	})
	if err != nil {
		return nil, err
	}
	for i, s := range sheets {
		t.Splits = append(t.Splits, table.Split{Name: filepath.Base(s.path), Rows: table.Concat(parts[i]...)})
	}
	return t, nil
}

func (c *column) read(written *cell.Cell, from *sheet) (value.Value, error) {
	if from.loose && written.Kind == cell.Text && !c.Type.IsText() && c.Type.Kind != value.KindBinary {
		if written.Text = trim(written.Text); written.Text == "" || isNullMark(written.Text) {
			return nil, nil
		}
		if c.mark != 0 && !isNonFinite(written.Text) {
			plain, ok := plainNumeral(written.Text, c.mark)
			if !ok {
				return nil, c.misfit(source.Errorf(written.Span, "%s is not a number with the decimal mark %q, as the others are", written.Describe(), c.mark), from)
			}
			written.Text = plain
		}
	}
	v, misfit := written.Typed(c.Type)
	if misfit != nil {
		return nil, c.misfit(misfit, from)
	}
	return v, nil
}

func (c *column) misfit(err *source.Error, from *sheet) error {
	err.Message = "in the column " + c.Name + ", " + err.Message
	if err.Span.File == nil {
		err.Message = from.path + ": " + err.Message
	}
	if err.Hint == "" {
		err.Hint = "choose another type with " + columnsOption
	}
	if from.loose {
		err.Hint += ", or make it NULL with " + nullOption
	}
	return err
}

// A pager gathers rows, and saves them a page at a time.
type pager struct {
	store table.Store
	width int
	rows  []value.Row
	cells []value.Value // not yet in a row
	saved []table.Rows
}

// next returns a new row of NULLs for the caller to fill.
func (p *pager) next() (value.Row, error) {
	if len(p.rows) == table.PageRows {
		if err := p.flush(); err != nil {
			return nil, err
		}
	}
	if len(p.cells) < p.width {
		const rowsAtOnce = 128
		p.cells = make([]value.Value, rowsAtOnce*p.width)
	}
	row := p.cells[:p.width:p.width]
	p.rows, p.cells = append(p.rows, row), p.cells[p.width:]
	return row, nil
}

func (p *pager) flush() error {
	page, err := p.store.Save("", nil, p.rows)
	p.saved, p.rows = append(p.saved, page), make([]value.Row, 0, len(p.rows))
	return err
}

// finish returns all the rows, unless reading them failed with err.
func (p *pager) finish(err error) (table.Rows, error) {
	if err == nil && len(p.rows) > 0 {
		err = p.flush()
	}
	if err != nil {
		return nil, err
	}
	return table.Concat(p.saved...), nil
}
