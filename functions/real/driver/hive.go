package driver

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"udaflab/functions/jvm/java"
	"udaflab/functions/jvm/toolchain"
	"udaflab/sim/plan"
)

// OnHive runs a job on Hive in local mode.
func OnHive(ctx context.Context, job Job) (*Result, error) {
	tools, err := toolchain.Find(toolchain.Expand(job.Classpath))
	if err != nil {
		return nil, err
	}
	hive, err := java.HivePath(ctx, tools)
	if err != nil {
		return nil, err
	}
	driver, err := java.BuildEngine(ctx, tools, "hive", "hive-metastore libthrift")
	if err != nil {
		return nil, err
	}
	job.Settings = maps.Collect(maps.All(job.Settings))
	job.Settings[plan.KeyReducers] = strconv.Itoa(job.Reducers)
	return inScratch(func(folder string) (*Result, error) {
		own, err := job.packFunctions(folder)
		if err != nil {
			return nil, err
		}
		if err := job.write(folder, "CREATE TEMPORARY FUNCTION"); err != nil {
			return nil, err
		}
		if err := writeFiles(filepath.Join(folder, "files"), job.Files); err != nil {
			return nil, err
		}
		arguments := slices.Concat(toolchain.Options("-Xmx2g"), []string{
			"-Dudaflab.folder=" + folder, "-Dderby.stream.error.file=" + filepath.Join(folder, "derby.log"),
			"-Djava.io.tmpdir=" + folder,
			"-cp", toolchain.JoinPath(slices.Concat(driver, hive, own)), "udaflab.engine.LocalHive", folder,
		})
		command := exec.CommandContext(ctx, tools.JDK.Java, arguments...)
		return launch(ctx, "Hive "+tools.Hive.Version(), command, folder)
	})
}

// writeFiles puts each file under folder, which no name can lead out of.
func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		file := filepath.Join(folder, path.Join("/", filepath.ToSlash(name)))
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
