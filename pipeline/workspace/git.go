package workspace

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"nextact/pipeline/process"
)

// git runs the git program on the mirror and, if it has them, on one checkout's files and index.
type git struct {
	dir string
	env process.Env
}

// newGit ignores the user's configuration, so that a tree is the same on every machine.
func newGit(mirror string, env process.Env) git {
	return git{dir: mirror, env: env.With(
		"GIT_DIR="+mirror,
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1",
		"GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
		"GIT_AUTHOR_NAME=nextact", "GIT_AUTHOR_EMAIL=nextact@localhost",
		"GIT_COMMITTER_NAME=nextact", "GIT_COMMITTER_EMAIL=nextact@localhost",
	)}
}

func (g git) with(entries ...string) git { return git{dir: g.dir, env: g.env.With(entries...)} }

// settings turn off what git reads from the home folder even without a configuration,
// and keep housekeeping out of the background, where it would be killed.
var settings = []string{
	"-c", "core.excludesFile=/dev/null", "-c", "core.attributesFile=/dev/null", "-c", "core.quotePath=false",
	"-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false",
}

func (g git) stream(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	result, err := process.Run(ctx, process.Command{
		Args: append(append([]string{"git"}, settings...), args...),
		Dir:  g.dir, Env: g.env, Stdin: stdin, Stdout: stdout, Stderr: &stderr,
	})
	if err == nil && result.Exit != 0 {
		err = fmt.Errorf("git %s exited with %d: %s", args[0], result.Exit, bytes.TrimSpace(stderr.Bytes()))
	}
	return err
}

func (g git) feed(ctx context.Context, stdin string, args ...string) (string, error) {
	var stdout strings.Builder
	err := g.stream(ctx, strings.NewReader(stdin), &stdout, args...)
	return stdout.String(), err
}

// line returns a command's one line of output.
func (g git) line(ctx context.Context, args ...string) (string, error) {
	out, err := g.feed(ctx, "", args...)
	return strings.TrimSuffix(out, "\n"), err
}

func (g git) run(ctx context.Context, args ...string) error {
	return g.stream(ctx, nil, nil, args...)
}
