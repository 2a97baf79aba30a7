package server

import (
	"context"
	"errors"
	"time"

	"nextact/pipeline/run"
)

// supply says whether a run that needs these tags has a runner to wait for.
func (s *Server) supply(ctx context.Context, tags []string) (run.Supply, error) {
	online, err := s.store.RunnerOnline(ctx, tags, time.Now().Add(-s.settings.Lease))
	return run.Supply{Online: online, Wait: s.settings.RunnerWait, Recheck: s.settings.Lease}, err
}

// sweep lets time pass for the runs whose lease or wait is up.
func (s *Server) sweep(ctx context.Context) error {
	databaseStarted, err := s.store.StartedAt(ctx)
	// After an outage of our own, runners get one lease's time to call again.
	if err != nil || min(time.Since(s.started), time.Since(databaseStarted)) < s.settings.Lease {
		return err
	}
	due, err := s.store.DueRuns(ctx)
	for _, r := range due {
		supply, tickErr := s.supply(ctx, r.Tags)
		if tickErr == nil {
			_, tickErr = s.store.Step(ctx, r.ID, run.Tick{Supply: supply})
		}
		err = errors.Join(err, tickErr)
	}
	return err
}
