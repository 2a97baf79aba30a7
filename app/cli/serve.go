package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"os"
	"regexp"
	"strings"
	"time"

	"nextact/app/protocol"
	"nextact/app/server"
	"nextact/github"
	"nextact/storage"
	"nextact/storage/cluster"
)

// database are the flags of every command that uses the server's database.
type database struct {
	DataDir     string `env:"NEXTACT_DATA_DIR" default:"${data_dir}" type:"path" help:"Where the private Postgres lives."`
	DatabaseURL string `env:"NEXTACT_DATABASE_URL" help:"A Postgres to use instead of the private one."`
}

// use opens the database of a server that is running.
func (d database) use(ctx context.Context, log *slog.Logger, work func(*storage.Store) error) (err error) {
	if d.DatabaseURL == "" {
		if d.DatabaseURL, err = cluster.Find(ctx, d.DataDir); err != nil {
			return err
		}
	}
	store, err := storage.Open(ctx, d.DatabaseURL, log)
	if err != nil {
		return err
	}
	defer store.Close()
	return work(store)
}

// address are the flags that say where the server is.
type address struct {
	Listen      string `env:"NEXTACT_LISTEN" default:"127.0.0.1:8080" help:"The address to listen on."`
	URL         string `env:"NEXTACT_URL" help:"Where the team and its runners reach the server. Default: the listening address."`
	TLSCertFile string `env:"NEXTACT_TLS_CERT_FILE" type:"path" help:"A certificate chain, to serve HTTPS."`
}

func (a address) url() string {
	scheme := "http://"
	if a.TLSCertFile != "" {
		scheme = "https://"
	}
	return cmp.Or(strings.TrimRight(a.URL, "/"), scheme+a.Listen)
}

type serveCommand struct {
	address
	TLSKeyFile string `env:"NEXTACT_TLS_KEY_FILE" type:"path" help:"The certificate's key."`
	database

	GithubURL            string `env:"NEXTACT_GITHUB_URL" default:"https://github.com" help:"GitHub, ghe.com or Enterprise Server."`
	GithubAppID          int64  `env:"NEXTACT_GITHUB_APP_ID" help:"The App's id."`
	GithubPrivateKeyFile string `env:"NEXTACT_GITHUB_PRIVATE_KEY_FILE" type:"path" help:"The App's private key."`
	GithubWebhookSecret  string `env:"NEXTACT_GITHUB_WEBHOOK_SECRET" help:"The App's webhook secret. Without it, no delivery is accepted."`

	Admin      string        `env:"NEXTACT_ADMIN" help:"The login or org/team to mention when the environment fails."`
	Lease      time.Duration `env:"NEXTACT_LEASE" default:"1m" help:"How long a runner may be silent before it loses its job."`
	RunnerWait time.Duration `env:"NEXTACT_RUNNER_WAIT" default:"30m" help:"How long a run waits while no runner that fits is online."`
}

var loginOrTeam = regexp.MustCompile(`^@?[\w-]+(/[\w.-]+)?$`)

func (c serveCommand) settings() (server.Settings, error) {
	settings := server.Settings{
		WebhookSecret: c.GithubWebhookSecret, Admin: strings.TrimPrefix(c.Admin, "@"), Lease: c.Lease, RunnerWait: c.RunnerWait,
	}
	switch {
	case c.Admin != "" && !loginOrTeam.MatchString(c.Admin):
		return settings, usagef("--admin must be one GitHub login or org/team, not %q", c.Admin)
	case c.Lease < time.Second || c.Lease > protocol.MaxLease:
		return settings, usagef("--lease must be from 1s to %s", protocol.MaxLease)
	case (c.TLSCertFile == "") != (c.TLSKeyFile == ""):
		return settings, usagef("--tls-cert-file and --tls-key-file go together")
	case c.TLSCertFile == "":
		return settings, nil
	}
	certificate, err := tls.LoadX509KeyPair(c.TLSCertFile, c.TLSKeyFile)
	if err != nil {
		return settings, usagef("reading the TLS certificate: %w", err)
	}
	settings.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	return settings, nil
}

// app returns nil if none is configured.
func (c serveCommand) app() (*github.App, error) {
	if c.GithubAppID == 0 && c.GithubPrivateKeyFile == "" {
		return nil, nil
	}
	if c.GithubAppID == 0 || c.GithubPrivateKeyFile == "" {
		return nil, usagef("--github-app-id and --github-private-key-file go together")
	}
	key, err := os.ReadFile(c.GithubPrivateKeyFile)
	if err != nil {
		return nil, usageError{err}
	}
	app, err := github.NewApp(c.GithubURL, c.GithubAppID, key)
	if err != nil {
		return nil, usageError{err}
	}
	return app, nil
}

func (c serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	app, err := c.app()
	if err != nil {
		return err
	}
	if app == nil {
		log.Warn("no GitHub App is set, so deliveries will wait; set NEXTACT_GITHUB_APP_ID and NEXTACT_GITHUB_PRIVATE_KEY_FILE")
	}
	if settings.WebhookSecret == "" {
		log.Warn("no webhook secret is set, so every delivery will be refused; set NEXTACT_GITHUB_WEBHOOK_SECRET")
	}

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; set NEXTACT_LISTEN to another address", err)
	}
	defer listener.Close()
	c.Listen = listener.Addr().String()
	if c.DatabaseURL == "" {
		private, err := cluster.Start(ctx, c.DataDir, log)
		if err != nil {
			return err
		}
		defer private.Stop()
		c.DatabaseURL = private.URL
	}
	return c.use(ctx, log, func(store *storage.Store) error {
		log.Info("listening", "address", c.Listen, "url", c.url())
		return server.New(settings, store, app, log).Serve(ctx, listener)
	})
}
