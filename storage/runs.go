package storage

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage/db"
)

// CreateRun stores a new run and returns its id. The database refuses a second run
// for a label event, or for an issue whose last run has not ended.
func (s *Store) CreateRun(ctx context.Context, r Run) (int64, error) {
	request, requestErr := json.Marshal(r.Request)
	spec, specErr := json.Marshal(r.Spec)
	if err := errors.Join(requestErr, specErr); err != nil {
		return 0, err
	}
	err := s.transact(ctx, func(tx transaction) (err error) {
		r.ID, err = tx.InsertRun(ctx, db.InsertRunParams{
			RepositoryID: r.Request.RepositoryID, IssueNumber: r.Request.Issue, LabelEventID: r.Request.LabelEvent,
			Request: request, Spec: spec, Tags: append([]string{}, r.Tags...), State: string(r.State),
		})
		if err != nil {
			return err
		}
		return s.save(ctx, tx, run.Run{}, r)
	})
	return r.ID, err
}

// Step applies an input to a run under its row's lock, and returns the run as it then is.
func (s *Store) Step(ctx context.Context, id int64, input run.Input) (r Run, err error) {
	err = s.transact(ctx, func(tx transaction) error {
		if r, err = runFrom(tx.LockRun(ctx, id)); err != nil {
			return err
		}
		return s.step(ctx, tx, &r, input)
	})
	return r, err
}

// Claim leases to a runner the oldest run that it fits, or returns ErrNotFound.
// The run's Spec then carries what earlier leases spent and made.
func (s *Store) Claim(ctx context.Context, claim run.Claim) (r Run, err error) {
	err = s.transact(ctx, func(tx transaction) error {
		if r, err = runFrom(tx.LockClaimableRun(ctx, claim.Runner)); err != nil {
			return err
		}
		r.Spec.Budget = r.Budget
		if kept, err := tx.GetKeptChange(ctx, r.ID); !errors.Is(found(err), ErrNotFound) {
			if err := errors.Join(err, json.Unmarshal(kept, &r.Spec.Kept)); err != nil {
				return err
			}
		}
		return s.step(ctx, tx, &r, claim)
	})
	return r, err
}

func (s *Store) step(ctx context.Context, tx transaction, r *Run, input run.Input) (err error) {
	before := r.Run
	if r.Run, err = run.Step(before, input, time.Now()); err != nil || before.State == run.Ended {
		return err
	}
	if record, ok := input.(run.Record); ok {
		if err := tx.insertEvents(ctx, r.ID, before.Lease, record.Events); err != nil {
			return err
		}
	}
	return s.save(ctx, tx, before, *r)
}

// save stores a transition and, in the same transaction, asks for GitHub to be told of it.
func (s *Store) save(ctx context.Context, tx transaction, before run.Run, r Run) error {
	update, err := updateOf(r, time.Now())
	if err != nil {
		return err
	}
	if err := tx.UpdateRun(ctx, update); err != nil {
		return err
	}
	moved := r.State != before.State
	if r.State != run.Ended && (moved || r.Budget.Spent.Attempts != before.Budget.Spent.Attempts) {
		if _, err := s.jobs.InsertTx(ctx, tx.Tx, syncJob{Run: r.ID}, nil); err != nil {
			return err
		}
	}
	switch {
	case !moved:
		return nil
	case r.State == run.Queued || r.State == run.Waiting:
		return tx.signal(ctx, Claimable)
	default:
		return tx.signal(ctx, StateOf(r.ID))
	}
}

// Run returns a run by its id.
func (s *Store) Run(ctx context.Context, id int64) (Run, error) {
	return runFrom(s.queries.GetRun(ctx, id))
}

// Request returns a run's request without its outcome, whose change may be large.
func (s *Store) Request(ctx context.Context, id int64) (request Request, err error) {
	stored, err := s.queries.GetRequest(ctx, id)
	if err != nil {
		return request, found(err)
	}
	err = json.Unmarshal(stored, &request)
	return request, err
}

// UnendedRun returns the issue's run that has not ended, or ErrNotFound.
func (s *Store) UnendedRun(ctx context.Context, repository int64, issue int) (Run, error) {
	return runFrom(s.queries.GetUnendedRun(ctx, db.GetUnendedRunParams{RepositoryID: repository, IssueNumber: issue}))
}

// HasRun reports whether a label event has started a run before.
func (s *Store) HasRun(ctx context.Context, repository int64, issue int, labelEvent int64) (bool, error) {
	return s.queries.LabelEventHasRun(ctx, db.LabelEventHasRunParams{RepositoryID: repository, IssueNumber: issue, LabelEventID: labelEvent})
}

// DueRun is a run whose wake time has come.
type DueRun = db.ListDueRunsRow

// DueRuns returns the first few hundred runs that need a Tick.
func (s *Store) DueRuns(ctx context.Context) ([]DueRun, error) {
	return s.queries.ListDueRuns(ctx, time.Now())
}

// StartedAt returns when the database last started.
func (s *Store) StartedAt(ctx context.Context) (time.Time, error) {
	return s.queries.DatabaseStartedAt(ctx)
}

// Summary is a run in one line.
type Summary struct {
	ID         int64     `json:"id"`
	Repository string    `json:"repository"`
	Issue      int       `json:"issue"`
	State      run.State `json:"state"`
	Class      job.Class `json:"class"`
	Reason     job.Code  `json:"reason"`
	Attempts   int       `json:"attempts"`
	CostUSD    float64   `json:"cost_usd"`
	CreatedAt  time.Time `json:"created_at"`
}

// RecentRuns lists runs, newest first.
func (s *Store) RecentRuns(ctx context.Context, most int) ([]Summary, error) {
	rows, err := s.queries.ListRuns(ctx, most)
	summaries := []Summary{}
	for _, row := range rows {
		var request Request
		var spent job.Spending
		err = errors.Join(err, json.Unmarshal(row.Request, &request), json.Unmarshal(row.Spent, &spent))
		summaries = append(summaries, Summary{
			ID: row.ID, Repository: request.Repository, Issue: request.Issue, CreatedAt: row.CreatedAt,
			State: run.State(row.State), Class: job.Class(row.Class), Reason: job.Code(row.Reason),
			Attempts: spent.Attempts, CostUSD: spent.CostUSD,
		})
	}
	return summaries, err
}
