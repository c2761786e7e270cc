package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const archiveName = "classes.jsa"

// A Rehearsal runs a JVM with an option, through the work whose classes are worth archiving. It may fill scratch.
type Rehearsal func(scratch, option string) error

// Archive returns the options by which a JVM maps classes from an archive, where they are parsed and verified already.
// Its class path must start with Hive's Core. The archive is made on first use, and a JDK that cannot goes without.
func (t *Toolchain) Archive(ctx context.Context, rehearse Rehearsal) []string {
	inputs := append(Options(), t.JDK.Home())
	for _, path := range append(t.Hive.Core(), t.JDK.Java) {
		if info, err := os.Stat(path); err == nil {
			inputs = append(inputs, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		}
	}
	folder, err := cachedFolder("archives", inputs, func(folder string) error {
		if t.writeArchive(ctx, filepath.Join(folder, archiveName), rehearse) != nil {
			_ = os.Remove(filepath.Join(folder, archiveName)) // the empty folder says not to try again
		}
		return ctx.Err()
	})
	if err != nil || !exists(filepath.Join(folder, archiveName)) {
		return nil
	}
	// A JVM that finds the archive stale does without it, and need not say so.
	return []string{"-XX:SharedArchiveFile=" + filepath.Join(folder, archiveName), "-Xlog:cds*=off,class+path=off"}
}

func (t *Toolchain) writeArchive(ctx context.Context, path string, rehearse Rehearsal) error {
	scratch, err := os.MkdirTemp("", "udaflab-archive")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	list := filepath.Join(scratch, "classes.txt")
	if err := rehearse(scratch, "-XX:DumpLoadedClassList="+list); err != nil {
		return err
	}
	options := Options("-Xshare:dump", "-XX:SharedClassListFile="+list, "-XX:SharedArchiveFile="+path,
		"-cp", JoinPath(t.Hive.Core()))
	return exec.CommandContext(ctx, t.JDK.Java, options...).Run()
}
