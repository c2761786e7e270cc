package hiveql

import (
	"context"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"udaflab/sim/hiveql/syntax"
	"udaflab/sim/source"
	"udaflab/sim/value"
)

// LocalPath returns the path on this machine that text names, unless it has a scheme such as hdfs://.
func LocalPath(text string) (path string, isLocal bool) {
	if path, isFile := strings.CutPrefix(text, "file:"); isFile {
		return strings.TrimPrefix(path, "//"), true
	}
	return text, !strings.Contains(text, "://") && !strings.HasPrefix(text, "hdfs:")
}

func unreachable(path syntax.Path, flag string) *source.Error {
	return source.Errorf(path.Span(), "udaflab cannot reach %s", path.Text).WithHint("give a local copy with " + flag)
}

func tableFlag(t *stored) string { return "--table " + withoutDatabase(t.Table.Name) + "=PATH" }

// attachRows gives a new table the rows that the user gave for it, or else those at its location.
// Trouble with a location waits until the table is read, since a script may only write to it.
func (s *script) attachRows(ctx context.Context, t *stored, create *syntax.CreateTable) error {
	if err := s.takeGiven(ctx, t, create); err != nil || t.given || t.location == nil {
		return err
	}
	if _, isLocal := LocalPath(t.location.Text); !isLocal || t.Partitions == 0 {
		t.unread = s.readFiles(ctx, t, *t.location, nil)
	}
	return ctx.Err()
}

// readFiles adds a split to t for each file at path, as part of one partition.
func (s *script) readFiles(ctx context.Context, t *stored, path syntax.Path, partition partitionSpec) error {
	local, isLocal := LocalPath(path.Text)
	if !isLocal {
		return unreachable(path, tableFlag(t))
	}
	if t.storage.Other != "" {
		return source.Errorf(path.Span(), "a script can only read delimited text, and %s is stored with %s",
			t.Table.Name, t.storage.Other).
			WithHint("give its rows with " + tableFlag(t))
	}
	if _, err := os.Stat(s.World.Path(local)); os.IsNotExist(err) && !strings.ContainsAny(local, "*?[") {
		return source.Errorf(path.Span(), "there is nothing at %s", local).
			WithHint("fix the path, or give a local copy with " + tableFlag(t))
	}
	splits, err := s.World.ReadText(ctx, local, t.dataColumns(), t.storage.Text)
	if err != nil || t.Partitions == 0 {
		t.Table.Splits = append(t.Table.Splits, splits...)
		return source.Locate(path.Span(), err)
	}
	values := layout{stored: t, fixed: partition}.row(nil, nil)[len(t.dataColumns()):]
	return s.storeSplits(t, splits, func(row value.Row) value.Row { return slices.Concat(row, values) })
}

// beforeWriting settles what a table holds once the script puts rows in it.
func (s *script) beforeWriting(t *stored, replacesAll bool) {
	if t.standIn {
		t.Table.Splits = nil
	}
	if t.unread != nil && !replacesAll {
		s.Notices = append(s.Notices,
			t.unread.Error()+"; until then "+t.Table.Name+" holds only what the script writes")
	}
	t.unread, t.given, t.standIn = nil, t.given && !t.standIn && !replacesAll, false
}

// noteUnreadLocations tells of the trouble that no statement ran into.
func (s *script) noteUnreadLocations() {
	for _, key := range s.keys() {
		if unread := s.tables[key].unread; unread != nil {
			s.Notices = append(s.Notices, unread.Error())
		}
	}
}

func (s *script) load(ctx context.Context, load *syntax.Load) error {
	return s.change(ctx, load.Name, func(t *stored) error {
		partition, err := t.fullSpec(load.Partition, load.Name.Span())
		if err != nil || t.given && !s.canRead(load.Path) {
			return err
		}
		s.beforeWriting(t, load.Overwrite && t.Partitions == 0)
		if load.Overwrite {
			if _, err := t.drop(partition); err != nil {
				return err
			}
		}
		return s.readFiles(ctx, t, load.Path, partition)
	})
}

// canRead reports whether path names something on this machine.
func (s *script) canRead(path syntax.Path) bool {
	local, isLocal := LocalPath(path.Text)
	matches, _ := filepath.Glob(s.World.Path(local)) // a bad pattern matches nothing
	return isLocal && len(matches) > 0
}

func (s *script) addPartitions(ctx context.Context, add *syntax.AddPartitions) error {
	return s.change(ctx, add.Name, func(t *stored) error {
		partitions := add.Partitions
		if partitions == nil {
			partitions = s.partitionsOnDisk(t, add.At)
		}
		for _, partition := range partitions {
			if err := s.addPartition(ctx, t, partition, add.Span()); err != nil {
				return err
			}
		}
		return nil
	})
}

// addPartition reads a partition from its own location, or else from its folder under the table's, if that exists.
func (s *script) addPartition(ctx context.Context, t *stored, partition syntax.NewPartition, at source.Span) error {
	spec, err := t.fullSpec(partition.Values, at)
	if err != nil || t.given {
		return err
	}
	path := partition.Location
	if path == nil && t.location != nil {
		path = &syntax.Path{At: t.location.At, Text: t.location.Text + t.folder(spec)}
	}
	if path == nil || partition.Location == nil && !s.canRead(*path) {
		return nil
	}
	if _, err := t.drop(spec); err != nil {
		return err
	}
	return s.readFiles(ctx, t, *path, spec)
}

// partitionsOnDisk finds the folders such as dt=1/hr=2 under a table's location, as MSCK REPAIR does.
func (s *script) partitionsOnDisk(t *stored, at syntax.At) []syntax.NewPartition {
	if t.location == nil || t.Partitions == 0 || !s.canRead(*t.location) {
		return nil
	}
	local, _ := LocalPath(t.location.Text)
	root, names := s.World.Path(local), value.Names(t.partitionColumns())
	folders, _ := fs.Glob(os.DirFS(root), strings.Join(names, "=*/")+"=*")
	partitions := make([]syntax.NewPartition, len(folders))
	for i, folder := range folders {
		partitions[i].Location = &syntax.Path{At: at, Text: filepath.Join(root, folder)}
		for n, level := range strings.Split(folder, "/") {
			_, text, _ := strings.Cut(level, "=")
			if unescaped, err := url.PathUnescape(text); err == nil {
				text = unescaped
			}
			partitions[i].Values = append(partitions[i].Values, syntax.PartitionValue{
				Column: syntax.Name{At: at, Text: names[n]},
				Value:  &syntax.Literal{At: at, Value: text, Type: value.StringType},
			})
		}
	}
	return partitions
}
