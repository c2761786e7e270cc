package lifecycle

import "context"

// A Debugging asks that Java functions run in a JVM of their own, with no time limit, under the user's debugger.
type Debugging struct {
	Port int // of the loopback address; 0 picks a free one
	// OneCall has the debugger see only the call that asks for LookLines, which then has no Lines.
	OneCall bool
	// Waiting is told where to attach, and Attached when a debugger has. Either may be nil.
	Waiting  func(address string)
	Attached func()

	ended <-chan struct{}
}

type debuggingKey struct{}

// WithDebugging returns a context under which functions are debugged. Their JVM ends when ctx does.
func WithDebugging(ctx context.Context, d Debugging) context.Context {
	d.ended = ctx.Done()
	return context.WithValue(ctx, debuggingKey{}, &d)
}

// DebuggingOf returns what a context asks for, or nil.
func DebuggingOf(ctx context.Context) *Debugging {
	d, _ := ctx.Value(debuggingKey{}).(*Debugging)
	return d
}

// Ended is closed when the debugging is over.
func (d *Debugging) Ended() <-chan struct{} { return d.ended }
