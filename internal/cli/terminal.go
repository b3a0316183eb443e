package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// widthOf returns how many columns a stream has. That is zero for anything but a terminal that knows its width.
func widthOf(w io.Writer) int {
	const narrowest = 40
	if !isTerminal(w) {
		return 0
	}
	width, _, err := term.GetSize(int(w.(*os.File).Fd()))
	if err != nil || width == 0 {
		return 0
	}
	return max(width, narrowest)
}

// progress shows on a terminal, once a run has taken a second, that it is still at work.
type progress struct {
	activity atomic.Value
	done     chan struct{}
	showing  sync.WaitGroup
}

func startProgress(w io.Writer, activity string) *progress {
	p := &progress{done: make(chan struct{})}
	p.say(activity)
	if isTerminal(w) {
		p.showing.Go(func() { p.show(w) })
	}
	return p
}

func (p *progress) say(activity string) { p.activity.Store(activity) }

func (p *progress) show(w io.Writer) {
	const eraseLine = "\r\x1b[K"
	ticks := time.Tick(time.Second)
	seconds := 0
	for {
		select {
		case <-ticks:
			seconds++
			fmt.Fprintf(w, "%s%s… %ds", eraseLine, p.activity.Load(), seconds)
		case <-p.done:
			if seconds > 0 {
				fmt.Fprint(w, eraseLine)
			}
			return
		}
	}
}

func (p *progress) stop() {
	close(p.done)
	p.showing.Wait()
}
