// Package cli is the nextact command line.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"nextact/pipeline"
	"nextact/pipeline/job"
)

const usageExit = 2

type commands struct {
	Run    runCommand    `cmd:"" help:"Implement an issue in this repository, from HEAD, with no server."`
	Check  checkCommand  `cmd:"" help:"Give one verdict."`
	Serve  serveCommand  `cmd:"" help:"Run the service."`
	Runner runnerCommand `cmd:"" help:"Register, start and manage runners."`
	Runs   runsCommand   `cmd:"" help:"Look at the service's runs."`
}

// usageError is a mistake of whoever typed the command.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// verdict ends a command, which has printed its result, with the exit code of a class.
type verdict job.Class

func (v verdict) Error() string { return string(v) }

// stopSignals end a command's context. Children have no terminal, so a hang-up reaches only us.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// Main runs a command and returns its exit code.
func Main(args []string) int {
	parser := kong.Must(&commands{},
		kong.Name("nextact"),
		kong.Description("Label an issue; get a verified pull request, or a comment that says who acts next."),
		kong.Vars{
			"data_dir": filepath.Join(xdg.DataHome, "nextact"),
			// A Mac's data folder has a space in its path, which breaks many build scripts.
			"runner_dir": filepath.Join(xdg.Home, ".nextact", "runner"),
		})
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "nextact: %v\nSee `nextact --help`.\n", err)
		return usageExit
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	defer stop()
	command.BindTo(ctx, (*context.Context)(nil))

	err = command.Run(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if err == nil {
		return 0
	}
	if class, ok := errors.AsType[verdict](err); ok {
		return job.Class(class).ExitCode()
	}
	fmt.Fprintln(os.Stderr, "nextact:", err)
	if _, ok := errors.AsType[usageError](err); ok {
		return usageExit
	}
	return job.EnvironmentFailure.ExitCode()
}

// format is the flag of every command that prints a result.
type format struct {
	JSON bool `help:"Print the result as JSON."`
}

func (f format) print(value any, text string) error {
	if f.JSON {
		return writeJSON(os.Stdout, value)
	}
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// passthrough are the flags of every command that starts an agent and phases.
type passthrough struct {
	Env      []string `placeholder:"NAME" env:"NEXTACT_ENV" help:"Also pass these variables to setup, the phases and the agent."`
	AgentEnv []string `placeholder:"NAME" env:"NEXTACT_AGENT_ENV" help:"Also pass these variables to the agent alone."`
}

func (p passthrough) environment() (pipeline.Environment, error) {
	for _, name := range slices.Concat(p.Env, p.AgentEnv) {
		if _, set := os.LookupEnv(name); !set {
			name, _, _ = strings.Cut(name, "=")
			return pipeline.Environment{}, usagef("--env and --agent-env take the name of a variable that is set; export %s first", name)
		}
	}
	return pipeline.NewEnvironment(os.Environ(), p.Env, p.AgentEnv), nil
}
