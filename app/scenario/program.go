package scenario

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
)

// Program is a nextact process that keeps running.
type Program struct {
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output []byte
	// grew is closed and replaced whenever there is more output.
	grew chan struct{}
}

func startProgram(cmd *exec.Cmd) (*Program, error) {
	p := &Program{cmd: cmd, exited: make(chan struct{}), grew: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = p, p
	// In a group of its own, Ctrl-C leaves it to be stopped in order.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // Wait reports the exit code
		close(p.exited)
	}()
	return p, nil
}

func (p *Program) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = append(p.output, output...)
	close(p.grew)
	p.grew = make(chan struct{})
	return len(output), nil
}

// Output is all that the program has printed.
func (p *Program) Output() string {
	output, _ := p.snapshot()
	return output
}

func (p *Program) snapshot() (string, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output), p.grew
}

// Await waits until the program has printed a match for pattern, and returns the match and its groups.
func (p *Program) Await(ctx context.Context, pattern string) ([]string, error) {
	wanted := regexp.MustCompile(pattern)
	for alive := true; ; {
		output, grew := p.snapshot()
		if match := wanted.FindStringSubmatch(output); match != nil {
			return match, nil
		}
		if !alive {
			return nil, fmt.Errorf("%v ended before it printed %q:\n%s", p.cmd.Args[1:], pattern, output)
		}
		select {
		case <-grew:
		case <-p.exited:
			alive = false
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for %v to print %q: %w", p.cmd.Args[1:], pattern, ctx.Err())
		}
	}
}

// Signal sends a signal, unless the program has ended.
func (p *Program) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Wait waits for the program to end and returns its exit code.
func (p *Program) Wait() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Stop ends the program as an admin in a hurry would: a runner hands back its jobs.
func (p *Program) Stop() int {
	p.Signal(syscall.SIGTERM)
	if _, err := p.Await(context.Background(), "signal again"); err == nil {
		p.Signal(syscall.SIGTERM)
	}
	return p.Wait()
}
