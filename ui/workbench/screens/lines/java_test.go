package lines_test

import (
	"testing"

	"udaflab/functions/jvm/jvmtest"
)

func TestJavasTerminateIsWalkedBothWays(t *testing.T) {
	jvmtest.Need(t)
	d := sample(t, 140, 40, "create-date-java")
	d.Until("right", "terminate(")
	d.Press("i")
	d.See("Inside terminate", "CreateDate.java", "Line 88 is next.", "this.inputs")
	d.Until("right", "Line 91 changed dates")
	d.Press("left")
	d.See("Line 91 is next.")
	d.Press("G")
	d.See("terminate returns")
}

func TestJavaIsFollowedIntoAnotherFile(t *testing.T) {
	jvmtest.Need(t)
	d := sample(t, 140, 40, "create-date-java")
	d.Until("right", "iterate(")
	d.Press("i")
	d.Until("right", "iterate › new SourceDate")
	d.See("SourceDate.java", "(buffer)")
	d.Press("%")
	d.See("never ran")
}
