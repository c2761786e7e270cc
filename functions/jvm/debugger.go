package jvm

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"sync"
	"time"

	"udaflab/sim/lifecycle"
)

// What is needed of JDWP, the protocol between a debugger and a JVM.
const (
	handshake       = "JDWP-Handshake"
	handshakeTime   = 5 * time.Second
	packetHeader    = 11   // its length, its number, flags and a command
	suspend, resume = 8, 9 // commands of the set VirtualMachine
)

const loopback = "127.0.0.1"

// A debugger stands between a JVM and the user's debugger, so that the JVM can run up to the call that
// is wanted, and only then seem to start suspended. The JVM itself listens on no port.
type debugger struct {
	*lifecycle.Debugging
	door net.Listener // at which the JVM calls

	connected chan struct{} // closed once the next three are set
	jvm       net.Conn
	started   []byte // the event that said that it had started, suspended
	err       error

	attaching sync.Mutex
	attached  bool // now or before
}

// newDebugger returns nil if ctx asks for none.
func newDebugger(ctx context.Context) (*debugger, error) {
	debugging := lifecycle.DebuggingOf(ctx)
	if debugging == nil {
		return nil, nil
	}
	door, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, fmt.Errorf("preparing for a debugger: %w", err)
	}
	d := &debugger{Debugging: debugging, door: door, connected: make(chan struct{})}
	go func() {
		defer close(d.connected)
		d.err = d.greetJVM()
	}()
	return d, nil
}

// options returns what a JVM needs to be debugged.
func (d *debugger) options() []string {
	if d == nil {
		return nil
	}
	agent := "-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=" + d.door.Addr().String()
	return []string{agent, "-Dudaflab.debugged=true"}
}

func (d *debugger) greetJVM() (err error) {
	d.jvm, err = d.door.Accept()
	_ = d.door.Close()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(d.jvm, handshake); err != nil {
		return err
	}
	if err := readHandshake(d.jvm); err != nil {
		return err
	}
	if d.started, err = readPacket(d.jvm); err != nil {
		return err
	}
	return d.command(resume)
}

// command sends the JVM one that has no data, and waits for its reply.
func (d *debugger) command(number byte) error {
	const virtualMachine = 1
	if _, err := d.jvm.Write([]byte{0, 0, 0, packetHeader, 0, 0, 0, 0, 0, virtualMachine, number}); err != nil {
		return err
	}
	_, err := readPacket(d.jvm)
	return err
}

func readHandshake(in io.Reader) error {
	said := make([]byte, len(handshake))
	_, err := io.ReadFull(in, said)
	if err == nil && string(said) != handshake {
		return errors.New("it does not speak JDWP")
	}
	return err
}

func readPacket(in io.Reader) ([]byte, error) {
	header := make([]byte, packetHeader)
	if _, err := io.ReadFull(in, header); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(in, int64(binary.BigEndian.Uint32(header))-packetHeader))
	return append(header, body...), err
}

// serve ends the child when the debugging ends, and the connection when the child does.
func (d *debugger) serve(c *child) {
	select {
	case <-d.Ended():
		c.kill()
	case <-c.gone:
	}
	_ = d.door.Close()
	d.detach()
}

// detach lets the JVM run on alone.
func (d *debugger) detach() {
	<-d.connected
	if d.jvm != nil {
		_ = d.jvm.Close()
	}
}

// await returns once a debugger has attached, and the JVM is suspended for it.
func (d *debugger) await(ctx context.Context) error {
	d.attaching.Lock()
	defer d.attaching.Unlock()
	if d.attached {
		return nil
	}
	user, err := d.accept(ctx)
	if err != nil {
		return err
	}
	if err := d.handOver(user); err != nil {
		_ = user.Close()
		return fmt.Errorf("handing the JVM to the debugger: %w", err)
	}
	d.attached = true
	if d.Attached != nil {
		d.Attached()
	}
	return nil
}

// accept returns the first connection that is a debugger's.
func (d *debugger) accept(ctx context.Context) (net.Conn, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(d.Port)))
	if err != nil {
		return nil, fmt.Errorf("cannot wait for a debugger, so give --debug another port: %w", err)
	}
	defer func() { _ = listener.Close() }()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	if d.Waiting != nil {
		d.Waiting(listener.Addr().String())
	}
	for {
		user, err := listener.Accept()
		if ctx.Err() != nil && err != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, fmt.Errorf("waiting for a debugger: %w", err)
		}
		_ = user.SetReadDeadline(time.Now().Add(handshakeTime))
		if readHandshake(user) == nil && user.SetReadDeadline(time.Time{}) == nil {
			return user, nil
		}
		_ = user.Close()
	}
}

// handOver suspends the JVM, tells the user's debugger that it has started so, and then joins the two.
func (d *debugger) handOver(user net.Conn) error {
	<-d.connected
	if d.err != nil {
		return d.err
	}
	if err := d.command(suspend); err != nil {
		return err
	}
	if _, err := user.Write(append([]byte(handshake), d.started...)); err != nil {
		return err
	}
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // either side may leave at any time
		_ = to.Close()
	}
	go relay(user, d.jvm)
	go relay(d.jvm, user)
	return nil
}

// run is Instance.Run under the debugger.
func (d *debugger) run(
	ctx context.Context, i *instance, calls []lifecycle.Call, outcomes []lifecycle.Outcome,
) (made int, err error) {
	if !d.OneCall {
		if err := d.await(ctx); err != nil {
			return 0, err
		}
		return i.send(ctx, calls, outcomes)
	}
	for made < len(calls) && err == nil && (made == 0 || outcomes[made-1].Failure == nil) {
		end := made
		for end < len(calls) && calls[end].Look != lifecycle.LookLines {
			end++
		}
		var more int
		if end > made {
			more, err = i.send(ctx, calls[made:end], outcomes[made:end])
		} else {
			more, err = d.runOne(ctx, i, calls[made:made+1], outcomes[made:made+1])
		}
		made += more
	}
	return made, err
}

// runOne shows the debugger a call, unless it has seen one. A method that the function lacks is no call.
func (d *debugger) runOne(
	ctx context.Context, i *instance, call []lifecycle.Call, outcome []lifecycle.Outcome,
) (int, error) {
	if err := d.await(ctx); err != nil {
		return 0, err
	}
	made, err := i.send(ctx, call, outcome)
	if !outcome[0].Absent {
		d.detach()
	}
	return made, err
}
