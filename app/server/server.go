// Package server is the service: it takes deliveries, admits requests, hands them to runners,
// and tells GitHub how they ended.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"

	"nextact/app/protocol"
	"nextact/github"
	"nextact/storage"
)

const shutdownGrace = 5 * time.Second

// Settings are the admin's choices.
type Settings struct {
	// WebhookSecret, if empty, has every delivery refused.
	WebhookSecret string
	// Admin is the login or team that is mentioned when the environment fails.
	Admin string
	// Lease is how long a runner may be silent before it loses its job.
	Lease time.Duration
	// RunnerWait is how long a run waits while no runner that fits is online.
	RunnerWait time.Duration
	// TLS, if nil, serves plain HTTP.
	TLS *tls.Config
}

// Server holds no state of its own, so several may share a database.
type Server struct {
	settings Settings
	store    *storage.Store
	app      *github.App
	log      *slog.Logger
	started  time.Time
	// stopping ends the long polls, which would otherwise hold up a shutdown.
	stopping chan struct{}
}

// New returns a server. Without an app, deliveries are stored and wait for a start that has one.
func New(settings Settings, store *storage.Store, app *github.App, log *slog.Logger) *Server {
	return &Server{settings: settings, store: store, app: app, log: log, started: time.Now(), stopping: make(chan struct{})}
}

// Serve runs the server until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if s.settings.TLS != nil {
		listener = tls.NewListener(listener, s.settings.TLS)
	}
	web := &http.Server{
		Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		s.store.Listen(ctx)
		close(s.stopping)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if web.Shutdown(grace) != nil {
			return web.Close()
		}
		return nil
	})
	if s.app != nil {
		group.Go(func() error {
			return s.store.Work(ctx, storage.Handlers{Admit: s.admit, Sync: s.sync, Sweep: s.sweep, SweepEvery: s.settings.Lease / 4})
		})
	}
	return group.Wait()
}

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Post("/webhook", s.handle(s.intake))
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	router.Get("/readyz", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.store.Ping(r.Context()); err != nil {
			return err
		}
		fmt.Fprintln(w, "ok")
		return nil
	}))
	router.Route(protocol.Prefix, s.runnerRoutes)
	return router
}
