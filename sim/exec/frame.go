package exec

import (
	"sort"
	"time"

	"github.com/cockroachdb/apd/v3"

	"udaflab/sim/query"
	"udaflab/sim/value"
)

// frame returns the rows that a call sees from the given one. Against the standard, Hive leaves
// out the rows that lie exactly at the near edge of a RANGE that is wholly before or after the row.
func (p *partition) frame(f query.Frame, row int) interval {
	from, to := 0, len(p.rows)
	if !f.Start.Unbounded {
		reached := p.reach(f.Range, row, f.Start.Offset)
		from = reached.from
		if f.Range && f.Start.Offset > 0 {
			from = reached.to
		}
	}
	if !f.End.Unbounded {
		reached := p.reach(f.Range, row, f.End.Offset)
		to = reached.to
		if f.Range && f.End.Offset < 0 && (p.rows[row].key[len(p.key)] != nil || !p.order[0].Descending) {
			to = reached.from
		}
	}
	return interval{from, max(from, to)}
}

// reach returns the rows that lie exactly offset from the given one, or the gap where they would.
func (p *partition) reach(byValue bool, row int, offset int64) interval {
	if !byValue {
		clamp := func(position int64) int { return int(min(max(position, 0), int64(len(p.rows)))) }
		return interval{clamp(int64(row) + offset), clamp(int64(row) + offset + 1)}
	}
	if offset == 0 || len(p.order) == 0 || p.rows[row].key[len(p.key)] == nil {
		return p.peers[row]
	}
	if p.order[0].Descending {
		offset = -offset
	}
	target := value.Row{shifted(p.rows[row].key[len(p.key)], offset)}
	compare := func(i int) int { return compareKeys(p.rows[i].key[len(p.key):], target, p.order[:1]) }
	return interval{
		sort.Search(len(p.rows), func(i int) bool { return compare(i) >= 0 }),
		sort.Search(len(p.rows), func(i int) bool { return compare(i) > 0 }),
	}
}

// shifted adds an offset to a sort key: days to a date, and seconds to a timestamp.
func shifted(v value.Value, offset int64) value.Value {
	switch v := v.(type) {
	case int64:
		return v + offset
	case float32:
		return v + float32(offset)
	case float64:
		return v + float64(offset)
	case value.Decimal:
		sum := new(apd.Decimal)
		_, _ = apd.BaseContext.Add(sum, v.Decimal, apd.New(offset, 0)) // exact, so it cannot fail
		return value.Decimal{Decimal: sum}
	case value.Date:
		return v + value.Date(offset)
	case value.Timestamp:
		return value.Timestamp{Time: v.Add(time.Duration(offset) * time.Second)}
	default:
		return v
	}
}
