package runfile

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The lists of udaflab_pages. Each is a rising sequence of numbered items, compressed a page at a time.
const (
	recordsList = "records" // by step
	detailsList = "details" // by step, with long collections cut as on screen
	wholeList   = "whole"   // by step, for the details in which something was cut
	flowList    = "flow"    // keys, shipments and results, which are read on opening
	rowsList    = "rows"    // of the tables that are not kept as SQL tables
)

const (
	pageItems   = 2048
	pageBytes   = 8 << 20
	largestPage = 256 << 20
)

// Neither can fail, as their options are fixed.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(largestPage))
		return d
	})
)

// A listWriter adds items to a list: encode one, and then call add.
type listWriter struct {
	encoder
	name   string
	insert *sql.Stmt

	page               []byte
	first, last, items int
	weight             int // of the page, with what went to pieces
	err                error
}

// add makes an item of what has been encoded.
func (l *listWriter) add(number int) {
	if l.items == 0 {
		l.first, l.last = number, number
	}
	l.page = binary.AppendVarint(binary.AppendVarint(l.page, int64(number-l.last)), int64(len(l.data)))
	size := len(l.data) + l.moved
	l.page, l.last, l.items, l.weight = append(l.page, l.data...), number, l.items+1, l.weight+size
	l.data, l.moved = l.data[:0], 0
	if l.items == pageItems || l.weight >= pageBytes {
		l.flush()
	}
}

// next is add for a list whose items count up from 1.
func (l *listWriter) next() { l.add(l.last + 1) }

func (l *listWriter) flush() {
	switch {
	case l.items == 0 || l.err != nil:
	case len(l.page) > largestPage:
		l.err = errors.New("one of its calls or rows takes more than 256 MB")
	default:
		_, l.err = l.insert.Exec(l.name, l.first, compressor().EncodeAll(l.page, nil))
	}
	l.page, l.items, l.weight = l.page[:0], 0, 0
}

// A listReader finds items in rising order. Its decoder is over the last that it found.
type listReader struct {
	decoder
	name string

	page   decoder // the items after the present one
	number int     // of the present one
	item   []byte
	beyond int // the first number of the next page, or 0 before any is read
}

func (r *reading) list(name string) *listReader {
	return &listReader{decoder: decoder{reading: r}, page: decoder{reading: r}, name: name}
}

// find moves to an item, and reports whether the list has it.
func (l *listReader) find(number int) bool {
	if number >= l.beyond && l.err == nil {
		l.turn(number)
	}
	for l.number < number && len(l.page.data) > 0 && l.err == nil {
		l.advance()
	}
	l.data = l.item
	return l.number == number && l.item != nil && l.err == nil
}

func (l *listReader) advance() {
	l.number += l.page.natural()
	l.item = l.page.bytes()
}

// need is find for an item that must be there.
func (l *listReader) need(number int) bool {
	if !l.find(number) {
		l.fail(fmt.Errorf("item %d of its %s is missing", number, l.name))
	}
	return l.err == nil
}

func (l *listReader) next() bool { return l.need(l.number + 1) }

// turn reads the page in which an item would be.
func (l *listReader) turn(number int) {
	const query = `SELECT
		(SELECT first FROM udaflab_pages WHERE list = ?1 AND first <= ?2 ORDER BY first DESC LIMIT 1),
		(SELECT data FROM udaflab_pages WHERE list = ?1 AND first <= ?2 ORDER BY first DESC LIMIT 1),
		(SELECT first FROM udaflab_pages WHERE list = ?1 AND first > ?2 ORDER BY first LIMIT 1)`
	var first, beyond sql.Null[int]
	var data []byte
	err := l.file.db.QueryRow(query, l.name, number).Scan(&first, &data, &beyond)
	if err == nil && first.Valid {
		data, err = decompressor().DecodeAll(data, nil)
	}
	if err != nil {
		l.fail(fmt.Errorf("a page of its %s: %w", l.name, err))
		return
	}
	l.page.data, l.number, l.item, l.beyond = data, first.V, nil, math.MaxInt
	if beyond.Valid {
		l.beyond = beyond.V
	}
	if l.spend(len(data)) && len(data) > 0 {
		l.advance()
	}
}
