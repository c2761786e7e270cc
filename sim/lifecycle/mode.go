package lifecycle

// A Mode is the part that an evaluator plays in an aggregation.
type Mode uint8

// Hive's modes. Other functions than UDAFs have NoMode.
const (
	NoMode   Mode = iota
	Partial1      // rows to a partial
	Partial2      // partials to a partial
	Final         // partials to the answer
	Complete      // rows to the answer
)

func (m Mode) String() string {
	return [...]string{"", "PARTIAL1", "PARTIAL2", "FINAL", "COMPLETE"}[m]
}

// TakesRows reports whether the mode calls iterate, and not merge.
func (m Mode) TakesRows() bool { return m == Partial1 || m == Complete }

// GivesPartial reports whether the mode calls terminatePartial, and not terminate.
func (m Mode) GivesPartial() bool { return m == Partial1 || m == Partial2 }
