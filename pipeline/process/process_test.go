package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var path = Env(os.Environ()).Only("PATH")

func TestRunReportsHowAScriptEnded(t *testing.T) {
	for _, tc := range []struct {
		name, script, output string
		exit                 int
	}{
		{"both streams keep their order", "echo a; echo b >&2; echo c", "a\nb\nc\n", 0},
		{"a failing line stops the script", "(exit 3)\necho unreached", "", 3},
		{"a pipe does not hide a failure", "(exit 4) | cat", "", 4},
		{"a signal is 128 and its number", "kill -KILL $$", "", 137},
		{"nothing is inherited", `echo "${HOME-none}"`, "none\n", 0},
		{"there is nothing to read", "cat", "", 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var output strings.Builder
			result, err := Run(t.Context(), Command{Args: Script(tc.script), Env: path, Stdout: &output})
			if err != nil || result.Exit != tc.exit || result.TimedOut || output.String() != tc.output {
				t.Errorf("got %+v, %q, %v", result, &output, err)
			}
		})
	}
}

func TestAMissingProgramIsAnErrorAndNotAResult(t *testing.T) {
	if _, err := Run(t.Context(), Command{Args: []string{"bash"}, Env: Env{"PATH=" + t.TempDir()}}); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

// writerFunc is called when the script prints, which tells the test that it is ready.
type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestNoProcessOfTheSessionOutlivesRun(t *testing.T) {
	stopped := errors.New("stopped by the test")
	for _, tc := range []struct {
		name, script string
		timeout      time.Duration
		cancel       bool
	}{
		{name: "a child left behind", script: "sleep 600 &"},
		{name: "a child in a group of its own", script: "set -m; sleep 600 &"},
		{name: "a timeout", script: "sleep 600 & wait", timeout: time.Second},
		{name: "a cancelled script that ignores SIGTERM", script: "trap '' TERM; sleep 600 & echo ready; wait", cancel: true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			// Every process inherits the pipe, so it ends only when the last of them has.
			pipe := filepath.Join(t.TempDir(), "alive")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			gone := make(chan error, 1)
			go func() {
				_, err := os.ReadFile(pipe)
				gone <- err
			}()
			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			var output io.Writer = writerFunc(func() { cancel(stopped) })

			result, err := Run(ctx, Command{Args: Script("exec 3>$PIPE; " + tc.script), Env: path.With("PIPE=" + pipe), Stdout: output, Timeout: tc.timeout})
			if errors.Is(err, stopped) != tc.cancel || result.TimedOut != (tc.timeout > 0) {
				t.Errorf("got %+v, %v", result, err)
			}
			select {
			case err := <-gone:
				if err != nil {
					t.Error(err)
				}
			case <-time.After(time.Minute):
				t.Error("a process is still running")
			}
		})
	}
}

func TestOutputThatIsWaitingAtTheDeadlineIsKept(t *testing.T) {
	var output pipes
	var kept strings.Builder
	stalled, resume := make(chan struct{}), make(chan struct{})
	stall := sync.OnceFunc(func() {
		close(stalled)
		<-resume
	})
	pipe, err := output.to(io.MultiWriter(&kept, writerFunc(stall)))
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	fmt.Fprint(pipe, "first ")
	<-stalled
	fmt.Fprint(pipe, "second")
	err = output.readers[0].SetReadDeadline(time.Unix(1, 0))
	close(resume)
	if err := errors.Join(err, output.copies.Wait()); err != nil || kept.String() != "first second" {
		t.Errorf("kept %q; error %v", &kept, err)
	}
}
