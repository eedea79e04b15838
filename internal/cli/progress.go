package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress shows the current stage on a terminal, once a run has taken a second.
type progress struct {
	stage atomic.Pointer[string]
	stop  func()
}

func (p *progress) set(stage string) { p.stage.Store(&stage) }

func startProgress() *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return p
	}
	p.set("starting")
	quit := make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		const clearLine = "\r\x1b[K"
		start, erase := time.Now(), ""
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-quit:
				fmt.Fprint(os.Stderr, erase)
				return
			case <-tick:
				if elapsed := time.Since(start); elapsed > time.Second {
					erase = clearLine
					fmt.Fprintf(os.Stderr, "%s%s... %.0fs", clearLine, *p.stage.Load(), elapsed.Seconds())
				}
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(quit)
		shown.Wait()
	})
	return p
}
