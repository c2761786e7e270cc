package driver

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"udaflab/functions/jvm/java"
	"udaflab/functions/jvm/toolchain"
)

// OnSpark runs a job through spark-submit, with its driver on this machine.
func OnSpark(ctx context.Context, job Job) (*Result, error) {
	jdk, err := toolchain.FindJDK()
	if err != nil {
		return nil, err
	}
	spark, err := toolchain.FindSpark()
	if err != nil {
		return nil, err
	}
	tools := &toolchain.Toolchain{JDK: jdk, Hive: spark.Hive()}
	const jars = "spark-sql spark-core spark-catalyst spark-common scala-library scala-reflect"
	driver, err := java.BuildEngine(ctx, tools, "spark", jars)
	if err != nil {
		return nil, err
	}
	return inScratch(func(folder string) (*Result, error) {
		arguments, err := job.submitArguments(folder, driver)
		if err != nil {
			return nil, err
		}
		if err := job.write(folder, "CREATE OR REPLACE TEMPORARY FUNCTION"); err != nil {
			return nil, err
		}
		command := exec.CommandContext(ctx, launcher(spark), arguments...)
		command.Dir, command.Env = folder, append(os.Environ(), "SPARK_HOME="+spark.Home, "JAVA_HOME="+jdk.Home())
		if isOnThisMachine(job.Master) {
			command.Env = append(command.Env, "SPARK_LOCAL_IP=127.0.0.1")
		}
		return launch(ctx, "Spark "+spark.Version, command, folder)
	})
}

func launcher(spark toolchain.Spark) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(spark.Home, "bin", "spark-submit.cmd")
	}
	return filepath.Join(spark.Home, "bin", "spark-submit")
}

func isOnThisMachine(master string) bool {
	return regexp.MustCompile(`^(local($|\[|-cluster)|spark://(localhost|127\.0\.0\.1):\d+$)`).MatchString(master)
}

func (j Job) submitArguments(folder string, driver []string) ([]string, error) {
	own, err := j.packFunctions(folder)
	if err != nil {
		return nil, err
	}
	jars, err := asJars(folder, slices.Concat(driver, own))
	if err != nil {
		return nil, err
	}
	arguments := []string{
		"--master", j.Master, "--deploy-mode", "client", "--class", "udaflab.engine.SparkDriver",
		"--jars", strings.Join(jars[1:], ","),
		"--driver-java-options", "-Duser.timezone=UTC -Dfile.encoding=UTF-8 -XX:TieredStopAtLevel=1",
	}
	conf := j.sparkConf(folder)
	for _, key := range slices.Sorted(maps.Keys(conf)) {
		arguments = append(arguments, "--conf", key+"="+conf[key])
	}
	return append(arguments, jars[0], folder), nil
}

// sparkConf lays the job's spark.* settings over the defaults, and under those that keep it from the user's metastore.
func (j Job) sparkConf(folder string) map[string]string {
	conf := map[string]string{
		"spark.ui.enabled": "false", "spark.sql.session.timeZone": "UTC",
		"spark.sql.legacy.charVarcharAsString": "true",
	}
	if j.Reducers > 0 {
		conf["spark.sql.shuffle.partitions"] = strconv.Itoa(j.Reducers)
	}
	for key, text := range j.Settings {
		if strings.HasPrefix(key, "spark.") {
			conf[key] = text
		}
	}
	url := "file:" + filepath.ToSlash(filepath.Clean(folder))
	maps.Copy(conf, map[string]string{
		"spark.sql.ansi.enabled":                             "false",
		"spark.sql.warehouse.dir":                            url + "/warehouse",
		"spark.hadoop.hive.exec.scratchdir":                  url + "/exec",
		"spark.hadoop.hive.metastore.uris":                   "",
		"spark.hadoop.javax.jdo.option.ConnectionURL":        "jdbc:derby:memory:metastore;create=true",
		"spark.hadoop.javax.jdo.option.ConnectionDriverName": "org.apache.derby.iapi.jdbc.AutoloadedDriver",
	})
	return conf
}
