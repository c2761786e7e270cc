package hiveql_test

import "slices"

// knownDifferences lists every way in which the simulation's calls are not the real engine's. Each one edits the
// recordings that it names into what is simulated, so the test also fails when a difference goes away.
var knownDifferences = []struct {
	reason     string
	recordings []string
	edit       func([]recordedCall) []recordedCall
}{
	{
		reason: "A Hive mapper starts with two spare buffers. A trace leaves out those that no other call is given.",
		recordings: []string{
			"hive-basic-group-by", "hive-basic-all-rows-filtered", "hive-basic-no-files",
			"hive-basic-group-by-no-files", "hive-basic-skew", "hive-basic-skew-global", "hive-basic-distinct",
			"hive-beside-distinct", "hive-hash-table-given-up", "hive-rollup",
		},
		edit: withoutUnusedBuffers("PARTIAL1"),
	},
	{
		reason:     "A mapper that gives up its hash table turns to a spare buffer. Here that one is made only then.",
		recordings: []string{"hive-hash-table-given-up"},
		edit:       withFirstBufferMadeLate,
	},
	{
		reason:     "For a sliding frame Hive makes buffers that no other call is given. A trace leaves them out.",
		recordings: []string{"hive-window-frame"},
		edit:       withoutUnusedBuffers("COMPLETE"),
	},
	{
		reason:     "Under OVER, Hive's compiler calls init on two evaluators. Here it is called once for each mode.",
		recordings: []string{"hive-window-partition", "hive-window-frame"},
		edit:       func(calls []recordedCall) []recordedCall { return calls[1:] },
	},
	{
		reason:     "A fault: under OVER, Hive never calls configure. Here it is called, as in any other task.",
		recordings: []string{"hive-window-partition", "hive-window-frame"},
		edit: func(calls []recordedCall) []recordedCall {
			i := slices.IndexFunc(calls, func(c recordedCall) bool { return !c.Compiling })
			return slices.Insert(calls, i, recordedCall{Evaluator: calls[i].Evaluator, Method: "configure"})
		},
	},
	{
		reason: "A fault: the executor sends a UDTF no configure. The Java host calls it within initialize, " +
			"and a script's is never called.",
		recordings: []string{
			"hive-basic-lateral-view", "hive-basic-lateral-view-outer", "hive-basic-forward-in-close",
			"hive-basic-udtf-no-files",
		},
		edit: func(calls []recordedCall) []recordedCall {
			return slices.DeleteFunc(calls, func(c recordedCall) bool { return c.Method == "configure" })
		},
	},
}

func expectedCalls(r recording) []recordedCall {
	calls := slices.Clone(r.Calls)
	for _, difference := range knownDifferences {
		if slices.Contains(difference.recordings, r.ID) {
			calls = difference.edit(calls)
		}
	}
	return calls
}

func withoutUnusedBuffers(mode string) func([]recordedCall) []recordedCall {
	return func(calls []recordedCall) []recordedCall {
		uses := map[string]int{}
		for _, c := range calls {
			uses[c.Buffer]++
		}
		return slices.DeleteFunc(calls, func(c recordedCall) bool {
			return c.Method == newBuffer && c.Mode == mode && uses[c.Buffer] == 1
		})
	}
}

func withFirstBufferMadeLate(calls []recordedCall) []recordedCall {
	made := slices.IndexFunc(calls, func(c recordedCall) bool { return c.Method == newBuffer })
	making := calls[made]
	calls = slices.Delete(calls, made, made+1)
	used := slices.IndexFunc(calls, func(c recordedCall) bool { return c.Buffer == making.Buffer })
	return slices.Insert(calls, used, making)
}
