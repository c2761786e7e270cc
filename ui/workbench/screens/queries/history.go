package queries

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"udaflab/datasets/files"
)

const (
	historyName = "history.jsonl"
	keptQueries = 500
)

// A history is the statements that have run, oldest first and each once. Its file has a JSON
// object on each line and grows by appending, so that several workbenches can share it.
type history struct {
	path    string // empty if nothing is kept on disk
	entries []string
}

type historyLine struct {
	Query string `json:"query"`
}

func newHistory(folder string) *history {
	if folder == "" {
		return &history{}
	}
	return &history{path: filepath.Join(folder, historyName)}
}

// read takes up what the file has now, and returns how many lines that is. It passes over those that are damaged.
func (h *history) read() (lines int) {
	data, _ := os.ReadFile(h.path) // adding reports a file that cannot be used
	for line := range bytes.Lines(data) {
		var entry historyLine
		lines++
		if json.Unmarshal(line, &entry) == nil && entry.Query != "" && len(entry.Query) <= MaxBytes {
			h.remember(entry.Query)
		}
	}
	return lines
}

func (h *history) remember(query string) {
	h.entries = append(slices.DeleteFunc(h.entries, func(old string) bool { return old == query }), query)
	h.entries = h.entries[max(len(h.entries)-keptQueries, 0):]
}

// add remembers a query even if it cannot be written.
func (h *history) add(query string) error {
	lines := h.read()
	h.remember(query)
	if h.path == "" {
		return nil
	}
	if lines >= 2*keptQueries {
		return files.WriteAtomic(h.path, encode(h.entries...))
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600) // queries may hold private values
	if err != nil {
		return err
	}
	line := encode(query)
	if endsMidLine(file) {
		line = append([]byte("\n"), line...)
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

func encode(queries ...string) []byte {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, query := range queries {
		_ = encoder.Encode(historyLine{query}) // any string can be encoded
	}
	return lines.Bytes()
}
