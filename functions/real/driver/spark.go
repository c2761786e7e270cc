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

// OnSpark runs jobs through spark-submit, with its driver on this machine.
func OnSpark(ctx context.Context, jobs ...Job) ([]*Result, error) {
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
	command := func(scratch string, own, folders []string) (*exec.Cmd, error) {
		arguments, err := jobs[0].submitArguments(scratch, slices.Concat(driver, own))
		submit := exec.CommandContext(ctx, submitScript(spark), slices.Concat(arguments, folders)...)
		submit.Dir, submit.Env = scratch, append(os.Environ(), "SPARK_HOME="+spark.Home, "JAVA_HOME="+jdk.Home())
		if IsOnThisMachine(jobs[0].Master) {
			submit.Env = append(submit.Env, "SPARK_LOCAL_IP=127.0.0.1")
		}
		return submit, err
	}
	return launcher{"Spark " + spark.Version, tools, "CREATE OR REPLACE TEMPORARY FUNCTION", command}.run(ctx, jobs)
}

func submitScript(spark toolchain.Spark) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(spark.Home, "bin", "spark-submit.cmd")
	}
	return filepath.Join(spark.Home, "bin", "spark-submit")
}

// IsOnThisMachine reports whether all of a master's workers are sure to be on this machine.
func IsOnThisMachine(master string) bool {
	return regexp.MustCompile(`^(local($|\[|-cluster)|spark://(localhost|127\.0\.0\.1):\d+$)`).MatchString(master)
}

func (j Job) submitArguments(folder string, classpath []string) ([]string, error) {
	jars, err := asJars(folder, classpath)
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
	return append(arguments, jars[0]), nil
}

// sparkConf lays the job's spark.* settings over the defaults, and under those that keep it from the user's metastore.
func (j Job) sparkConf(folder string) map[string]string {
	conf := map[string]string{
		"spark.ui.enabled": "false", "spark.sql.session.timeZone": "UTC",
		"spark.sql.legacy.charVarcharAsString": "true",
		"spark.sql.limit.initialNumPartitions": "100000", // so that taking the rows is one job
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
