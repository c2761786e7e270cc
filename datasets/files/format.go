package files

import (
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/source"
)

// Formats returns the names that Request.Format takes.
func Formats() []string {
	return []string{"csv", "tsv", "json", "jsonl", "parquet", "sqlite", "hive", "bordered"}
}

// An input is a file whose format is known.
type input struct {
	path, format string
	data         string // empty for a database, which SQLite reads
	member       string // a database's table, if one was named
}

func (l *loader) readInputs() ([]input, error) {
	l.Format = strings.ToLower(l.Format)
	if l.Format != "" && !slices.Contains(Formats(), l.Format) {
		return nil, problem(l.Path, "the format %q is not one of %s", l.Format, strings.Join(Formats(), ", ")).
			WithHint(source.Suggest(l.Format, Formats()))
	}
	path, member := SplitPath(l.Path)
	paths, err := list(path)
	if err != nil {
		return nil, err
	}
	return inParallel(l.ctx, paths, func(path string) (in input, err error) {
		in = input{path: path, format: l.Format, member: member}
		if in.format == "sqlite" || l.text == nil && isDatabase(path) {
			in.format = "sqlite"
			return in, nil
		}
		if member != "" {
			return in, problem(path, "#%s names a table, but this is not a SQLite file", member)
		}
		in.data, err = readBytes(l.ctx, path, l.room)
		if err == nil && in.format == "" {
			in.format, err = formatOf(path, in.data)
		}
		return in, err
	})
}

func allOfFormat(inputs []input, format string) bool {
	is := func(in input) bool { return in.format == format }
	return slices.ContainsFunc(inputs, is) && !slices.ContainsFunc(inputs, func(in input) bool {
		return !is(in) && in.data != ""
	})
}

// formatOf goes by a file's first bytes and its extension. It returns "" if only the decoded text can tell.
func formatOf(path, data string) (string, error) {
	foreign := []struct{ magic, what, hint string }{
		{"PK\x03\x04", "a zip archive or an Excel workbook", "unpack it, or save the sheet as CSV"},
		{"\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"},
		{"Obj\x01", "Avro", "export it as Parquet or CSV"},
		{"SEQ\x06", "a SequenceFile", "export it as Parquet or CSV"},
		{"\x1f\x8b", "packed with gzip", "give it a name that ends in .gz"},
	}
	for _, other := range foreign {
		if strings.HasPrefix(data, other.magic) {
			return "", problem(path, "the file is %s, which cannot be read", other.what).WithHint(other.hint)
		}
	}
	name := path
	if isPacked(name) {
		name = name[:len(name)-len(".gz")]
	}
	firstLine, _, _ := strings.Cut(data, "\n")
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case slices.Contains([]string{".orc", ".snappy", ".bz2", ".zst", ".deflate"}, extension):
		return "", problem(path, "%s files cannot be read", extension).
			WithHint("export it as Parquet, or as text that is plain or packed with gzip")
	case strings.HasPrefix(data, "PAR1") && strings.HasSuffix(data, "PAR1"):
		return "parquet", nil
	case slices.Contains([]string{".parquet", ".csv", ".tsv", ".json", ".jsonl"}, extension):
		return extension[1:], nil
	case extension == ".ndjson":
		return "jsonl", nil
	case strings.Contains(firstLine, "\x01") && !strings.Contains(firstLine, "\x00"):
		return "hive", nil
	}
	return "", nil
}

func (l *loader) open(in input) (*sheet, error) {
	switch in.format {
	case "sqlite":
		return l.openDatabase(in)
	case "parquet":
		return l.openParquet(in)
	}
	file, err := decode(in.path, in.data, l.Encoding)
	if err != nil {
		return nil, err
	}
	if strings.Count(file.Text[:min(len(file.Text), 64)], "\x00") > 1 && in.format != "hive" {
		return nil, problem(in.path, "it has NUL bytes, so it is not UTF-8 text").
			WithHint("if it is UTF-16, name utf-16le or utf-16be with " + encodingOption)
	}
	if err := refuseFence(file); err != nil {
		return nil, err
	}
	start := strings.TrimLeft(file.Text, " \t\r\n")
	switch {
	case start == "":
		return &sheet{path: in.path}, nil
	case in.format == "json", in.format == "jsonl",
		in.format == "" && l.Delimiter == "" && (start[0] == '{' || start[0] == '['):
		return l.openJSON(file)
	case in.format == "bordered", l.Format == "" && l.Delimiter == "" && isBordered(file.Text):
		return l.openBordered(file)
	}
	return l.openDelimited(file, in.format)
}
