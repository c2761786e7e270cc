package hiveql_test

// knownDifferences lists the recordings whose calls the simulation does not make in the same order, with the reason.
// The test also fails when a difference goes away.
var knownDifferences = map[string]string{
	"spark-several":            oneAggregateAtATime,
	"spark-distinct-and-plain": oneAggregateAtATime,
	"spark-two-windows": "Spark feeds the functions that share a frame row by row. " +
		"Here one finishes the partition before the next starts.",
	"spark-udtf-then-aggregate": "Spark holds a UDTF's rows until process returns. " +
		"Here each goes on as it is forwarded, as in Hive.",
	"spark-aggregate-then-udtf": "Spark initialises a UDTF when the first row reaches it. " +
		"Here that is done as the task starts.",
}

const oneAggregateAtATime = "Spark starts each aggregate only as the first row reaches it, and takes a row or a " +
	"partial through one aggregate before the next. Here each kind of call is made for all of them in turn."
