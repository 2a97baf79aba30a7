// Package storage is all that knows Postgres, which holds the server's only state.
package storage

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"nextact/migrations"
	"nextact/storage/db"
)

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = errors.New("not found")

// minConnections keeps a small machine's pool from being the limit on deliveries.
const minConnections = 12

// Store is a connection to the database.
type Store struct {
	pool *pgxpool.Pool
	// locks is apart from pool, so that holders of locks can never take all of its connections.
	locks   *pgxpool.Pool
	queries *db.Queries
	jobs    *river.Client[pgx.Tx]
	signals signals
	log     *slog.Logger
}

// Open connects, and applies the migrations that the database lacks.
func Open(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("reading the database URL: %w", err)
	}
	lockConfig := config.Copy()
	config.MaxConns, lockConfig.MaxConns = max(config.MaxConns, minConnections), workers

	s := &Store{log: log, signals: signals{waiting: map[Topic]map[chan struct{}]bool{}}}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if s.locks, err = pgxpool.NewWithConfig(ctx, lockConfig); err != nil {
		s.pool.Close()
		return nil, err
	}
	s.queries = db.New(s.pool)
	s.jobs, err = river.NewClient(riverpgxv5.New(s.pool), &river.Config{FetchCooldown: fetchCooldown, MaxAttempts: maxTries})
	if err == nil {
		err = s.locked(ctx, "migrations", s.migrate)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("preparing the database: %w", err)
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context) error {
	sqlDB := stdlib.OpenDBFromPool(s.pool)
	defer sqlDB.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, sqlDB, migrations.Files)
	if err != nil {
		return err
	}
	if _, err := ours.Up(ctx); err != nil {
		return err
	}
	rivers, err := rivermigrate.New(riverpgxv5.New(s.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// Close ends the connections.
func (s *Store) Close() {
	s.locks.Close()
	s.pool.Close()
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.pool.Ping(ctx) }

// WithIssue runs work while no other server or worker acts on the issue.
func (s *Store) WithIssue(ctx context.Context, repository int64, issue int, work func(context.Context) error) error {
	return s.locked(ctx, fmt.Sprintf("issue %d/%d", repository, issue), work)
}

func (s *Store) locked(ctx context.Context, name string, work func(context.Context) error) error {
	return pgx.BeginFunc(ctx, s.locks, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", name); err != nil {
			return err
		}
		return work(ctx)
	})
}

// transaction is a database transaction with the queries bound to it.
type transaction struct {
	*db.Queries
	pgx.Tx
}

func (s *Store) transact(ctx context.Context, work func(transaction) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error { return work(transaction{db.New(tx), tx}) })
}

func found(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
