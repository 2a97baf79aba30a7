package scenario

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// pauses has a script wait until the test lets it go on.
const pauses = "exec 3>$NOTES/alive; read -r <$NOTES/go; "

// pause is the test's end of the pipes on which a script pauses.
type pause struct {
	s     *story
	alive *os.File
}

// withPauses must come before a script that pauses can start.
func (s *story) withPauses() *story {
	for _, name := range []string{"alive", "go"} {
		s.must(syscall.Mkfifo(filepath.Join(s.notes, name), 0o600))
	}
	return s
}

// paused waits until a script has paused.
func (s *story) paused() *pause {
	s.t.Helper()
	p := &pause{s: s}
	s.within("a script to pause", func() (err error) {
		p.alive, err = os.Open(filepath.Join(s.notes, "alive"))
		return err
	})
	return p
}

// resume lets the script go on, and waits for its end.
func (p *pause) resume() {
	p.s.t.Helper()
	p.s.within("the script to go on", func() error { return os.WriteFile(filepath.Join(p.s.notes, "go"), []byte("\n"), 0o600) })
	p.wantGone()
}

// wantGone waits until the script and all that it started have ended, as each holds the pipe open.
func (p *pause) wantGone() {
	p.s.t.Helper()
	defer p.alive.Close()
	p.s.within("the script's processes to end", func() error {
		_, err := io.ReadAll(p.alive)
		return err
	})
}

func (s *story) within(what string, wait func() error) {
	s.t.Helper()
	done := make(chan error, 1)
	go func() { done <- wait() }()
	select {
	case err := <-done:
		s.must(err)
	case <-s.ctx.Done():
		s.t.Fatal("gave up waiting for " + what)
	}
}
