// Package process starts every child process of the pipeline,
// with an explicit environment and in a session of its own.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stopGrace is the time between SIGTERM and SIGKILL.
	// Claude Code needs the first to stop the command that it is running.
	stopGrace = 3 * time.Second
	// drainGrace bounds the wait for output that a process outside the session holds open.
	drainGrace = time.Second
)

// Command describes a child process.
type Command struct {
	// Args starts with the program, which is looked up on Env's PATH.
	Args  []string
	Dir   string
	Env   Env
	Stdin io.Reader
	// Stdout also gets the error output, in the order written, unless Stderr is set.
	Stdout, Stderr io.Writer
	// Timeout of 0 leaves the context as the only deadline.
	Timeout time.Duration
}

// Result is how a process ended.
type Result struct {
	// Exit is 128 plus the signal's number for a process that was killed, as in a shell.
	Exit     int
	TimedOut bool
	Duration time.Duration
}

// Script returns the arguments that run a user's script, so that no failing command in it is lost.
func Script(script string) []string {
	return []string{"bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", script}
}

// Run runs c and then kills what is left of its session.
// A command that failed is a Result. An error means that it could not be run, or that ctx ended.
func Run(ctx context.Context, c Command) (Result, error) {
	program, err := c.Env.LookPath(c.Args[0])
	if err != nil {
		return Result{}, err
	}
	limited := ctx
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}

	cmd := exec.CommandContext(limited, program, c.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = c.Dir, append([]string{}, c.Env...), c.Stdin
	// A new session has no terminal, so nothing can stop to prompt on the user's.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = stopGrace
	var stopped bool
	cmd.Cancel = func() error {
		stopped = true
		signalSession(cmd.Process.Pid, syscall.SIGTERM)
		return nil
	}

	var output pipes
	if cmd.Stdout, err = output.to(c.Stdout); err != nil {
		return Result{}, err
	}
	cmd.Stderr = cmd.Stdout
	if c.Stderr != nil {
		if cmd.Stderr, err = output.to(c.Stderr); err != nil {
			return Result{}, errors.Join(err, output.drain())
		}
	}

	started := time.Now()
	err = cmd.Run()
	duration := time.Since(started)
	if cmd.Process != nil {
		signalSession(cmd.Process.Pid, syscall.SIGKILL)
	}
	drainErr := output.drain()

	switch {
	case ctx.Err() != nil:
		return Result{}, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return Result{}, fmt.Errorf("starting %s: %w", c.Args[0], err)
	case drainErr != nil:
		return Result{}, fmt.Errorf("keeping the output of %s: %w", c.Args[0], drainErr)
	}
	return Result{Exit: exitCode(cmd.ProcessState), TimedOut: stopped, Duration: duration}, nil
}

// signalSession also reaches the groups that a shell's job control, or timeout(1), makes inside a session.
// A process that has ended meanwhile is no error.
func signalSession(leader int, signal syscall.Signal) {
	groups := map[int]bool{leader: true}
	for _, pid := range allProcesses() {
		if session, err := unix.Getsid(pid); err == nil && session == leader {
			if group, err := unix.Getpgid(pid); err == nil {
				groups[group] = true
			}
		}
	}
	for group := range groups {
		_ = syscall.Kill(-group, signal)
	}
}

func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
