package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage/db"
)

// Request is who asked for a run, and where. It is frozen at admission, and stays on the server.
type Request struct {
	Installation int64  `json:"installation"`
	RepositoryID int64  `json:"repository_id"`
	Repository   string `json:"repository"`
	Issue        int    `json:"issue"`
	// LabelEvent is the timeline event that the run belongs to, and Label is that event's label.
	LabelEvent int64  `json:"label_event"`
	Label      string `json:"label"`
	Requester  string `json:"requester"`
	Author     string `json:"author"`
	Language   string `json:"language"`

	BaseBranch string        `json:"base_branch"`
	StartTree  job.Hash      `json:"start_tree"`
	Paths      job.PathRules `json:"paths"`
}

// Run is a stored run.
type Run struct {
	ID      int64
	Request Request
	Spec    job.Spec
	run.Run
}

func runFrom(row db.Run, err error) (Run, error) {
	if err != nil {
		return Run{}, found(err)
	}
	r := Run{ID: row.ID, Run: run.Run{
		State: run.State(row.State), WakeAt: time.Time(row.WakeAt), Tags: row.Tags, Losses: row.Losses,
		Lease: run.Lease{Number: row.Lease, Runner: int64(row.RunnerID), RenewedAt: time.Time(row.RenewedAt), Recorded: row.Recorded},
	}}
	err = errors.Join(json.Unmarshal(row.Request, &r.Request), json.Unmarshal(row.Spec, &r.Spec), json.Unmarshal(row.Spent, &r.Budget.Spent))
	r.Budget.Limits = r.Spec.Budget.Limits
	if row.Outcome != nil {
		err = errors.Join(err, json.Unmarshal(row.Outcome, &r.Outcome))
	} else {
		r.Reason = job.Code(row.Reason)
	}
	if err != nil {
		return Run{}, fmt.Errorf("reading run %d: %w", row.ID, err)
	}
	return r, nil
}

func updateOf(r Run, now time.Time) (db.UpdateRunParams, error) {
	update := db.UpdateRunParams{
		ID: r.ID, State: string(r.State), WakeAt: zeronull.Timestamptz(r.WakeAt), Reason: string(r.Reason), Losses: r.Losses,
		Lease: r.Lease.Number, RunnerID: zeronull.Int8(r.Lease.Runner),
		RenewedAt: zeronull.Timestamptz(r.Lease.RenewedAt), Recorded: r.Lease.Recorded,
	}
	if r.State == run.Ended {
		update.EndedAt = zeronull.Timestamptz(now)
	}
	var err error
	if update.Spent, err = json.Marshal(r.Budget.Spent); err != nil || r.Outcome == nil {
		return update, err
	}
	update.Class, update.Reason = string(r.Outcome.Class), string(r.Outcome.Cause.Code)
	update.Outcome, err = json.Marshal(r.Outcome)
	return update, err
}
