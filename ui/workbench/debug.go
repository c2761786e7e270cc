package workbench

import (
	"context"

	"udaflab/ui/workbench/screens/lines"
)

// WithDebugPort returns a context for Open, under which a step waits for its debugger on that port.
func WithDebugPort(ctx context.Context, port int) context.Context {
	return lines.WithDebugPort(ctx, port)
}
