package storage

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"nextact/storage/db"
)

// The prefixes let package redact, and secret scanners, recognise these.
const (
	joinTokenPrefix  = "nxj_"
	credentialPrefix = "nxr_"
)

var (
	// ErrJoinToken is returned for a token that cannot register a runner.
	ErrJoinToken = errors.New("the token is unknown, expired or already used; make another with `nextact runner token`")
	// ErrNameTaken is returned when a runner that is not revoked has the name.
	ErrNameTaken = errors.New("a runner of that name is registered; choose another with --name, or revoke that one")
)

// Runner is a registered machine.
type Runner struct {
	ID   int64    `json:"id"`
	Name string   `json:"name"`
	Tags []string `json:"tags"`
	// SeenAt is zero until the runner first asks for work.
	SeenAt time.Time `json:"seen_at,omitzero"`
}

func runnerFrom(row db.Runner) Runner {
	return Runner{ID: row.ID, Name: row.Name, Tags: row.Tags, SeenAt: time.Time(row.SeenAt)}
}

// hashed needs no salt or stretching: these secrets are 128 random bits.
func hashed(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// NewJoinToken returns a token that registers one runner.
func (s *Store) NewJoinToken(ctx context.Context, expires time.Time) (string, error) {
	token := joinTokenPrefix + rand.Text()
	return token, s.queries.InsertJoinToken(ctx, db.InsertJoinTokenParams{Hash: hashed(token), ExpiresAt: expires})
}

// RegisterRunner trades a join token for a credential. After an error the token is not spent.
func (s *Store) RegisterRunner(ctx context.Context, token, name string, tags []string) (string, error) {
	credential := credentialPrefix + rand.Text()
	return credential, s.transact(ctx, func(tx transaction) error {
		if spent, err := tx.SpendJoinToken(ctx, hashed(token)); err != nil || spent == 0 {
			return cmp.Or(err, ErrJoinToken)
		}
		runner := db.InsertRunnerParams{Name: name, CredentialHash: hashed(credential), Tags: append([]string{}, tags...)}
		if inserted, err := tx.InsertRunner(ctx, runner); err != nil || inserted == 0 {
			return cmp.Or(err, ErrNameTaken)
		}
		return nil
	})
}

// Authenticate returns the runner that has a credential, or ErrNotFound, and notes that it is online.
func (s *Store) Authenticate(ctx context.Context, credential string) (Runner, error) {
	row, err := s.queries.SeeRunner(ctx, hashed(credential))
	return runnerFrom(row), found(err)
}

// RevokeRunner ends a runner's credential, or returns ErrNotFound.
func (s *Store) RevokeRunner(ctx context.Context, name string) error {
	_, err := s.queries.RevokeRunner(ctx, name)
	return found(err)
}

// Runners lists the runners that are not revoked.
func (s *Store) Runners(ctx context.Context) ([]Runner, error) {
	rows, err := s.queries.ListRunners(ctx)
	runners := []Runner{}
	for _, row := range rows {
		runners = append(runners, runnerFrom(row))
	}
	return runners, err
}

// RunnerOnline reports whether a runner with all of these tags has called since a time.
func (s *Store) RunnerOnline(ctx context.Context, tags []string, since time.Time) (bool, error) {
	return s.queries.RunnerOnline(ctx, db.RunnerOnlineParams{Tags: append([]string{}, tags...), Since: since})
}
