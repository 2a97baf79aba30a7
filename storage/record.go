package storage

import (
	"context"
	"encoding/json"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage/db"
)

// insertEvents stores the events that come after those which the lease has recorded.
func (tx transaction) insertEvents(ctx context.Context, id int64, lease run.Lease, events []job.Event) error {
	var rows []db.InsertEventsParams
	for _, event := range events {
		if event.Seq != lease.Recorded+len(rows)+1 {
			continue
		}
		rows = append(rows, db.InsertEventsParams{
			RunID: id, Lease: lease.Number, Seq: event.Seq, At: event.At,
			Kind: string(event.Kind), Attempt: event.Attempt, Step: event.Step, Log: event.Log,
		})
		if err := tx.insertResult(ctx, id, lease.Number, event); err != nil {
			return err
		}
	}
	_, err := tx.InsertEvents(ctx, rows)
	return err
}

// insertResult stores the attempt or phase that an event ends, if any.
func (tx transaction) insertResult(ctx context.Context, id int64, lease int, event job.Event) (err error) {
	if phase := event.Phase; phase != nil {
		return tx.InsertPhase(ctx, db.InsertPhaseParams{
			RunID: id, Lease: lease, Seq: event.Seq, Attempt: event.Attempt, Name: phase.Name, Command: phase.Command,
			Tree: string(phase.Tree), ExitCode: phase.Exit, TimedOut: phase.TimedOut, DurationMs: phase.Duration.Milliseconds(),
		})
	}
	work := event.Work
	if work == nil {
		return nil
	}
	attempt := db.InsertAttemptParams{
		RunID: id, Number: event.Attempt, CostUSD: work.CostUSD, DurationMs: work.Duration.Milliseconds(), Diagnosis: []byte(work.Diagnosis),
	}
	if work.Change != nil {
		if attempt.Change, err = json.Marshal(work.Change); err != nil {
			return err
		}
	}
	return tx.InsertAttempt(ctx, attempt)
}

// EachEvent passes a run's events to visit in order, with their logs but not their results.
func (s *Store) EachEvent(ctx context.Context, id int64, visit func(job.Event) error) error {
	for after := (db.ListEventsParams{RunID: id}); ; {
		rows, err := s.queries.ListEvents(ctx, after)
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, row := range rows {
			event := job.Event{Seq: row.Seq, At: row.At, Kind: job.EventKind(row.Kind), Attempt: row.Attempt, Step: row.Step, Log: row.Log}
			if err := visit(event); err != nil {
				return err
			}
			after.Lease, after.Seq = row.Lease, row.Seq
		}
	}
}
