package runfile

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// A long value is kept as a tree of pieces, each of which is stored once. Pieces end where their content says so, and
// not at fixed places. So a value that is much like an earlier one adds only the pieces around its changes, and
// their ancestors, whether it grew at its end or in its middle.
const (
	shortestLeaf, longestLeaf = 48, 512
	leafBits                  = 6 // a leaf goes on for about 2^leafBits bytes past the shortest
	fewestParts, mostParts    = 4, 32
	partBits                  = 3
	// rememberedPieces bounds the memory of a writer, and of a reader's cache.
	rememberedPieces = 1 << 19
	tallestTree      = 32
	golden           = 0x9E3779B97F4A7C15 // spreads a number over all 64 bits
)

// A pieceWriter adds to udaflab_pieces.
type pieceWriter struct {
	insert        *sql.Stmt
	recent, older map[string]int64 // by sort and content
	last          int64
	key           []byte
	err           error
}

// The sorts of piece.
const (
	textLeaf = 't'
	blobLeaf = 'b'
	branch   = 'p'
)

// put stores data, and returns its top piece. Text is cut only between characters.
func (w *pieceWriter) put(data []byte, isText bool) int64 {
	sort := byte(blobLeaf)
	if isText {
		sort = textLeaf
	}
	ids := make([]int64, 0, len(data)/shortestLeaf+1)
	for len(data) > 0 {
		n := leafLength(data, isText)
		ids, data = append(ids, w.intern(sort, data[:n])), data[n:]
	}
	var parts []byte
	for len(ids) > 1 {
		parents := ids[:0]
		for rest := ids; len(rest) > 0; {
			n := branchLength(rest)
			parts = parts[:0]
			for _, id := range rest[:n] {
				parts = strconv.AppendInt(append(parts, ','), id, 10)
			}
			parts[0] = '['
			parts = append(parts, ']')
			parents, rest = append(parents, w.intern(branch, parts)), rest[n:]
		}
		ids = parents
	}
	return ids[0]
}

// leafLength ends a leaf where a hash of the last few bytes says so.
func leafLength(data []byte, isText bool) int {
	var recent uint64
	for i, b := range data {
		ends := i >= longestLeaf || i >= shortestLeaf && recent*golden>>(64-leafBits) == 1
		if ends && (!isText || utf8.RuneStart(b)) {
			return i
		}
		recent = recent<<8 | uint64(b)
	}
	return len(data)
}

func branchLength(ids []int64) int {
	for i, id := range ids {
		if i+1 == mostParts || i+1 >= fewestParts && uint64(id)*golden>>(64-partBits) == 1 {
			return i + 1
		}
	}
	return len(ids)
}

func (w *pieceWriter) intern(sort byte, content []byte) int64 {
	w.key = append(append(w.key[:0], sort), content...)
	if id, known := w.recent[string(w.key)]; known {
		return id
	}
	id, known := w.older[string(w.key)]
	if !known && w.err == nil {
		w.last++
		id = w.last
		switch sort {
		case textLeaf:
			_, w.err = w.insert.Exec(id, string(content), nil)
		case blobLeaf:
			_, w.err = w.insert.Exec(id, content, nil)
		default:
			_, w.err = w.insert.Exec(id, nil, string(content))
		}
	}
	if w.recent == nil || len(w.recent) == rememberedPieces {
		w.recent, w.older = map[string]int64{}, w.recent
	}
	w.recent[string(w.key)] = id
	return id
}

// A piece has content or parts.
type piece struct {
	content []byte
	parts   []*piece
	weight  int64 // about the bytes that joining it takes
}

// joinPieces returns all the content under a piece, if the reading can afford it.
func (r *reading) joinPieces(id int64) []byte {
	if r.err != nil {
		return nil
	}
	r.file.mutex.Lock()
	defer r.file.mutex.Unlock()
	if r.file.pieces == nil || r.file.piecesWeight > rememberedPieces*shortestLeaf {
		r.file.pieces, r.file.piecesWeight = map[int64]*piece{}, 0
	}
	top, err := r.file.piece(id, 0)
	r.fail(err)
	if err != nil || !r.spend(int(top.weight)) {
		return nil
	}
	return top.appendTo(make([]byte, 0, top.weight))
}

func (p *piece) appendTo(data []byte) []byte {
	data = append(data, p.content...)
	for _, part := range p.parts {
		data = part.appendTo(data)
	}
	return data
}

// piece reads a tree. It reads each piece once, so it finds at once a tree that is huge only by repeating itself.
func (f *File) piece(id int64, depth int) (*piece, error) {
	if known := f.pieces[id]; known != nil {
		return known, nil
	}
	if depth > tallestTree {
		return nil, errors.New("its pieces form a loop")
	}
	p := &piece{}
	var list []byte
	var parts []int64
	err := f.db.QueryRow("SELECT content, parts FROM udaflab_pieces WHERE id = ?", id).Scan(&p.content, &list)
	if err == nil && list != nil {
		err = json.Unmarshal(list, &parts)
	}
	if err != nil {
		return nil, fmt.Errorf("the piece %d: %w", id, err)
	}
	p.weight = int64(valueCost + len(p.content))
	for _, id := range parts {
		part, err := f.piece(id, depth+1)
		if err != nil {
			return nil, err
		}
		p.parts, p.weight = append(p.parts, part), p.weight+part.weight
		if p.weight > f.allowance() {
			return nil, errTooLarge
		}
	}
	f.pieces[id], f.piecesWeight = p, f.piecesWeight+len(p.content)+len(list)
	return p, nil
}
