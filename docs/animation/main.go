// Animation plays the real program in a pseudo-terminal, and writes what it showed as the README's opening picture:
//
//	go run ./docs/animation > docs/pictures/workbench.svg
package main

import (
	"fmt"
	"log"
	"os"
	"time"
)

const columns, rows = 152, 29

// A beat presses a key until the screen shows some text, and then lingers.
type beat struct {
	key, until string
	linger     time.Duration
}

const (
	right = "\x1b[C"
	left  = "\x1b[D"
)

var story = []beat{
	{"", "step 5/", 2500 * time.Millisecond},
	{right, "step 8/", 2500 * time.Millisecond},
	{right, "step 10/", 2500 * time.Millisecond},
	{right, "step 19/", 1500 * time.Millisecond},
	{right, "step 33/", 2000 * time.Millisecond},
	{right, "step 34/", 2500 * time.Millisecond},
	{right, "step 35/", 2500 * time.Millisecond},
	{left, "step 32/", 1500 * time.Millisecond},
}

func main() {
	log.SetFlags(0)
	frames, err := record([]string{"average"}, story)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Fprint(os.Stdout, animate(frames)); err != nil {
		log.Fatal(err)
	}
}
