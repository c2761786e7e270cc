package jvm

import (
	"testing"

	"udaflab/sim/lifecycle"
	"udaflab/sim/value"
)

func BenchmarkCalls(b *testing.B) {
	for name, size := range map[string]int{"batch=1": 1, "batch=1000": 1000} {
		b.Run(name, func(b *testing.B) {
			task := startProbe(b, shared, "sum", value.BigIntType)
			task.setup.Objects = lifecycle.LazyObjects
			task.ready()
			calls := make([]lifecycle.Call, size)
			for i := range calls {
				calls[i] = lifecycle.Call{Method: lifecycle.Iterate, Evaluator: 5, Buffer: 9,
					Args: []value.Value{int64(i), "sum"}}
			}
			for b.Loop() {
				task.run(calls...)
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}

// BenchmarkTask starts and ends a task. One whose classes have statics needs a new class loader.
func BenchmarkTask(b *testing.B) {
	for _, name := range []string{"sum", "state", "kept setting"} {
		b.Run(name, func(b *testing.B) {
			probe := startProbe(b, shared, name, value.BigIntType).ready().setup.Site.Function
			for b.Loop() {
				task := start(b, probe, probeParams(name, value.BigIntType)...)
				task.run(task.call(lifecycle.Configure), task.call(lifecycle.Init),
					task.call(lifecycle.GetNewAggregationBuffer))
				task.instance.Close()
			}
		})
	}
}
