package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"time"

	"nextact/app/runner"
	"nextact/storage"
)

const joinTokenLife = time.Hour

type runnerCommand struct {
	Register registerCommand    `cmd:"" help:"Join a server with a one-time token."`
	Start    startCommand       `cmd:"" help:"Take jobs. A first signal lets them finish; a second hands them back."`
	Token    tokenCommand       `cmd:"" help:"On the server: make a token that registers one runner within an hour."`
	List     listRunnersCommand `cmd:"" help:"On the server: list the runners."`
	Revoke   revokeCommand      `cmd:"" help:"On the server: end a runner's credential."`
}

type runnerFolder struct {
	Dir string `env:"NEXTACT_RUNNER_DIR" default:"${runner_dir}" type:"path" help:"Where the runner keeps its credential, workspaces and logs."`
}

type registerCommand struct {
	URL            string   `required:"" env:"NEXTACT_URL" help:"The server."`
	Token          string   `required:"" env:"NEXTACT_RUNNER_TOKEN" help:"From 'nextact runner token' on the server."`
	Name           string   `help:"Default: this machine's name."`
	Tag            []string `help:"What this runner offers, beside its system and architecture."`
	PrivateNetwork bool     `help:"Allow plain HTTP to another machine."`
	runnerFolder
	format
}

func (c registerCommand) Run(ctx context.Context) (err error) {
	if err := runner.CheckServer(c.URL, c.PrivateNetwork); err != nil {
		return usageError{err}
	}
	if c.Name == "" {
		if c.Name, err = os.Hostname(); err != nil {
			return err
		}
	}
	id, err := runner.Register(ctx, c.Dir, c.Token, runner.Identity{Server: c.URL, Name: c.Name, Tags: c.Tag})
	if err != nil {
		return err
	}
	id.Credential = ""
	return c.print(id, fmt.Sprintf("Registered %s with the tags %s. Next: nextact runner start\n", id.Name, strings.Join(id.Tags, ", ")))
}

type startCommand struct {
	Slots int `env:"NEXTACT_SLOTS" default:"1" help:"How many jobs may run at once."`
	runnerFolder
	passthrough
}

func (c startCommand) Run(accepting context.Context, log *slog.Logger) error {
	if c.Slots < 1 {
		return usagef("--slots must be at least 1")
	}
	env, err := c.environment()
	if err != nil {
		return err
	}
	working, stopWork := context.WithCancel(context.WithoutCancel(accepting))
	defer stopWork()
	defer context.AfterFunc(accepting, func() {
		again, stop := signal.NotifyContext(working, stopSignals...)
		defer stop()
		log.Info("taking no more jobs; signal again to hand back those in progress")
		<-again.Done()
		stopWork()
	})()
	return runner.Run(accepting, working, runner.Settings{Dir: c.Dir, Slots: c.Slots, Environment: env}, log)
}

type tokenCommand struct {
	address
	database
	format
}

func (c tokenCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.use(ctx, log, func(store *storage.Store) error {
		expires := time.Now().Add(joinTokenLife)
		token, err := store.NewJoinToken(ctx, expires)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "On the runner, within an hour:\n  nextact runner register --url %s --token %s\n", c.url(), token)
		return c.print(map[string]any{"token": token, "expires_at": expires}, token+"\n")
	})
}

type listRunnersCommand struct {
	database
	format
}

func (c listRunnersCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.use(ctx, log, func(store *storage.Store) error {
		runners, err := store.Runners(ctx)
		if err != nil {
			return err
		}
		rows := []string{"NAME\tTAGS\tLAST SEEN"}
		for _, r := range runners {
			seen := "never"
			if !r.SeenAt.IsZero() {
				seen = time.Since(r.SeenAt).Round(time.Second).String() + " ago"
			}
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s", r.Name, strings.Join(r.Tags, ","), seen))
		}
		return c.print(runners, table(rows))
	})
}

type revokeCommand struct {
	Name string `arg:"" help:"The runner."`
	database
}

func (c revokeCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.use(ctx, log, func(store *storage.Store) error {
		err := store.RevokeRunner(ctx, c.Name)
		if errors.Is(err, storage.ErrNotFound) {
			return usagef("no runner is named %q; see `nextact runner list`", c.Name)
		}
		return err
	})
}
