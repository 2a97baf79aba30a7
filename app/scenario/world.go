// Package scenario is the world that the story tests and the demo run in: the real nextact binary
// as a server and as runners, real Postgres and git, and a stand-in GitHub.
package scenario

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"nextact/github/githubtest"
	"nextact/pipeline/process"
)

// Options say how to build a world.
type Options struct {
	// Dir holds all of the world's files.
	Dir string
	// Binary is the nextact program.
	Binary string
	// Env is the environment of every process.
	Env process.Env
	// Settings are further variables for the server, such as NEXTACT_DATABASE_URL.
	Settings []string
	// OpenAPI, if set, is the description that GitHub's traffic is checked against.
	OpenAPI string
}

// World is a running installation.
type World struct {
	GitHub *githubtest.Server
	Server *Program
	// URL is the server's.
	URL string

	options  Options
	settings process.Env
	programs []*Program
}

// Start starts GitHub and the server. Close the world even after an error.
func Start(ctx context.Context, options Options) (w *World, err error) {
	w = &World{options: options}
	if w.GitHub, err = githubtest.Start(githubtest.Options{Dir: filepath.Join(options.Dir, "github"), OpenAPI: options.OpenAPI}); err != nil {
		return w, err
	}
	keyFile := filepath.Join(options.Dir, "app.pem")
	if err := os.WriteFile(keyFile, w.GitHub.PrivateKey, 0o600); err != nil {
		return w, err
	}
	w.settings = options.Env.With(
		"NEXTACT_LISTEN=127.0.0.1:0",
		"NEXTACT_DATA_DIR="+w.DataDir(),
		"NEXTACT_GITHUB_URL="+w.GitHub.URL,
		"NEXTACT_GITHUB_APP_ID="+strconv.FormatInt(w.GitHub.AppID, 10),
		"NEXTACT_GITHUB_PRIVATE_KEY_FILE="+keyFile,
		"NEXTACT_GITHUB_WEBHOOK_SECRET="+w.GitHub.WebhookSecret,
	).With(options.Settings...)
	return w, w.StartServer(ctx)
}

// DataDir is the server's data folder.
func (w *World) DataDir() string { return filepath.Join(w.options.Dir, "server") }

// StartServer starts the server, at the address that it had before if it has been stopped.
func (w *World) StartServer(ctx context.Context) (err error) {
	if w.Server, err = w.start(w.settings, "serve"); err != nil {
		return err
	}
	listening, err := w.Server.Await(ctx, `msg=listening address=(\S+) url=(\S+)`)
	if err != nil {
		return err
	}
	w.settings, w.URL = w.settings.With("NEXTACT_LISTEN="+listening[1]), listening[2]
	w.GitHub.SendWebhooksTo(w.URL + "/webhook")
	return nil
}

// Runner describes a runner to start.
type Runner struct {
	Name string
	Tags []string
	// Env is added to the world's.
	Env []string
}

// RunnerDir is a runner's folder.
func (w *World) RunnerDir(name string) string { return filepath.Join(w.options.Dir, "runners", name) }

// StartRunner registers a runner and starts it, with the commands that an admin would type.
func (w *World) StartRunner(ctx context.Context, r Runner) (*Program, error) {
	token, err := w.Admin(ctx, "runner", "token")
	if err != nil {
		return nil, err
	}
	env := w.options.Env.With("NEXTACT_RUNNER_DIR=" + w.RunnerDir(r.Name)).With(r.Env...)
	register := []string{"runner", "register", "--url", w.URL, "--token", strings.TrimSpace(token), "--name", r.Name}
	for _, tag := range r.Tags {
		register = append(register, "--tag", tag)
	}
	if _, err := w.run(ctx, env, register...); err != nil {
		return nil, err
	}
	runner, err := w.start(env, "runner", "start")
	if err != nil {
		return nil, err
	}
	_, err = runner.Await(ctx, "waiting for jobs")
	return runner, err
}

// Admin runs a nextact command with the server's settings, and returns its standard output.
func (w *World) Admin(ctx context.Context, args ...string) (string, error) {
	return w.run(ctx, w.settings, args...)
}

func (w *World) run(ctx context.Context, env process.Env, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, w.options.Binary, args...)
	cmd.Env, cmd.Stderr = env, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("nextact %s: %w: %s", strings.Join(args[:min(2, len(args))], " "), err, &stderr)
	}
	return string(stdout), err
}

func (w *World) start(env process.Env, args ...string) (*Program, error) {
	cmd := exec.Command(w.options.Binary, args...)
	cmd.Env = env
	program, err := startProgram(cmd)
	if err == nil {
		w.programs = append(w.programs, program)
	}
	return program, err
}

// Endings returns the comments with which runs on an issue have ended.
func Endings(issue *githubtest.Issue) []githubtest.Comment {
	return slices.DeleteFunc(issue.Comments(), func(c githubtest.Comment) bool {
		return c.Author != githubtest.BotLogin || !strings.Contains(c.Body, "<!-- nextact:ending:")
	})
}

// Ending waits for the comment that ends an issue's nth run, from 1.
func (w *World) Ending(ctx context.Context, issue *githubtest.Issue, nth int) (string, error) {
	if err := w.GitHub.Wait(ctx, func() bool { return len(Endings(issue)) >= nth }); err != nil {
		return "", fmt.Errorf("waiting for run %d of issue #%d to end: %w", nth, issue.Number, err)
	}
	return Endings(issue)[nth-1].Body, nil
}

// Close stops the runners, the server and GitHub, and returns all that the programs printed.
func (w *World) Close() string {
	var output strings.Builder
	for _, program := range w.programs {
		if program != w.Server {
			program.Stop()
		}
	}
	for _, program := range w.programs {
		program.Stop()
		fmt.Fprintf(&output, "--- nextact %s\n%s", strings.Join(program.cmd.Args[1:], " "), program.Output())
	}
	if w.GitHub != nil {
		w.GitHub.Close()
	}
	return output.String()
}
