package lines_test

import "testing"

const branches = `def evaluate(self, args):
    total = 0
    for n in range(args[0]):
        if n > 0:
            total += n
    if total > 1000:
        total = -1
    return total
`

func TestABreakpointOnALineIsHitEachTimeThatItRuns(t *testing.T) {
	d, _ := inside(t, branches)
	d.Until("right", "Line 5 is next.")
	d.Press("b", "g", "n")
	d.See("5●▶", "6 of")
	d.Press("n")
	d.See("9 of")
	d.Press("N")
	d.See("6 of")
	d.Press("i")
	d.See("f.star:5 hit 1/1")
	d.Press("i")
	d.See("Line 5 is next.")
	d.Press("b", "n")
	d.See("There is no breakpoint")
}

func TestTheLinesThatNeverRanAreMarked(t *testing.T) {
	d, _ := inside(t, branches)
	d.Press("%")
	d.See("1 of 9 lines never ran", "7 ∅")
	d.Press("i")
	d.See("7∅")
	d.Press("%")
	d.Miss("∅")
}

func TestOnlyJavaCanBeDebugged(t *testing.T) {
	d, _ := inside(t, branches)
	d.Press("D")
	d.See("f is not in Java")
}
