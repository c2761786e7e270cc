package table

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

	"udaflab/sim/value"
)

// A Cache holds the pages that were read last: enough for the panes of a screen, and a scan on each core.
type Cache struct {
	mu     sync.Mutex
	recent []*page // the latest at the end
}

// Page returns length rows, which load gives whenever they are needed and the cache has let them go.
func (c *Cache) Page(length int, load func() ([]value.Row, error)) Rows {
	return &page{cache: c, length: length, load: load}
}

type page struct {
	cache        *Cache
	length       int
	load, loaded func() ([]value.Row, error) // loaded is nil unless the page is recent
}

func (p *page) Len() int { return p.length }

func (p *page) Read(from, to int) ([]value.Row, error) {
	rows, err := p.cache.use(p)()
	if err == nil && len(rows) != p.length {
		err = fmt.Errorf("%d stored rows were expected, and %d found", p.length, len(rows))
	}
	if err != nil {
		return nil, err
	}
	return rows[from:to:to], nil
}

func (c *Cache) use(p *page) func() ([]value.Row, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p.loaded == nil {
		p.loaded = sync.OnceValues(p.load)
	}
	c.recent = append(slices.DeleteFunc(c.recent, func(other *page) bool { return other == p }), p)
	if len(c.recent) > 8+runtime.NumCPU() {
		c.recent[0].loaded = nil
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	return p.loaded
}
