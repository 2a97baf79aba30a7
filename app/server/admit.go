package server

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"nextact/github"
	"nextact/pipeline/config"
	"nextact/pipeline/run"
	"nextact/storage"
)

var (
	errBusy    = errors.New("the issue's last run has not ended yet")
	errLagging = errors.New("the issue has the label, but its timeline does not show that yet")
)

// busyPause is how long a new request waits for the last run's ending to be written.
const busyPause = 500 * time.Millisecond

// admission is one delivery being compared with what is true now.
type admission struct {
	*Server
	hint   github.Hint
	github *github.Client
	log    *slog.Logger
}

func (s *Server) admit(ctx context.Context, guid string, past []string) error {
	delivery, err := s.store.Delivery(ctx, guid)
	if err != nil {
		return err
	}
	hint, err := github.ParseHint(delivery.Event, delivery.Payload)
	if err != nil || hint == nil {
		return err
	}
	a := admission{s, *hint, s.app.Client(hint.Repo), s.log.With("delivery", guid, "repository", hint.Repo.FullName, "issue", hint.Number)}
	err = s.store.WithIssue(ctx, hint.Repo.ID, hint.Number, a.reconcile)
	if tries := failures(past); tries.finalRefusal(err) || (errors.Is(err, errLagging) && tries.exhaust(err)) {
		a.log.Error("gave up on a delivery", "error", err)
		return nil
	}
	if errors.Is(err, errBusy) {
		return storage.Later(busyPause)
	}
	return retry(a.log, err)
}

func (a admission) reconcile(ctx context.Context) error {
	last, err := a.store.UnendedRun(ctx, a.hint.Repo.ID, a.hint.Number)
	switch {
	case errors.Is(err, storage.ErrNotFound):
	case err != nil:
		return err
	case last.Active():
		if stands, err := a.cancelIfWithdrawn(ctx, last); stands || err != nil {
			return err
		}
	}
	if a.hint.Action != github.Labeled {
		return nil
	}
	if last.ID != 0 {
		return errBusy
	}
	return a.start(ctx)
}

// cancelIfWithdrawn cancels a run whose own label event has been undone, and reports whether the run stands.
func (a admission) cancelIfWithdrawn(ctx context.Context, r storage.Run) (bool, error) {
	now, err := standingOf(ctx, a.github, r.Request)
	withdrawn := now.withdrawal()
	if err != nil || withdrawn == "" {
		// The label may have been taken off and added again without the timeline showing either yet.
		if err == nil && a.hint.Action == github.Labeled && strings.EqualFold(a.hint.Label, r.Request.Label) && now.history.Lags(a.hint) {
			err = errLagging
		}
		return true, err
	}
	if _, err := a.store.Step(ctx, r.ID, run.Cancel{Code: withdrawn}); errors.Is(err, run.ErrWrongState) {
		return false, nil // its runner finished first
	} else if err != nil {
		return false, err
	}
	a.log.Info("cancelled a run", "run", r.ID, "reason", withdrawn)
	return false, nil
}

// start creates a run if the delivery is a request that still stands.
func (a admission) start(ctx context.Context) error {
	policy, err := a.readPolicy(ctx)
	if err != nil || !strings.EqualFold(a.hint.Label, policy.config.Label) {
		return err
	}
	if allowed, err := a.github.CanWrite(ctx, a.hint.Sender.Login); err != nil {
		return err
	} else if !allowed {
		a.log.Info("ignored a label from someone without write access", "sender", a.hint.Sender.Login)
		return nil
	}
	event, err := a.standingEvent(ctx)
	if err != nil || event == nil {
		return err
	}
	r, err := a.freeze(ctx, policy, *event)
	if err != nil {
		return err
	}
	if r.ID, err = a.store.CreateRun(ctx, r); err == nil {
		a.log.Info("admitted a request", "run", r.ID, "state", r.State)
	}
	return err
}

// policy is the default branch and its configuration.
type policy struct {
	branch  github.Branch
	config  config.Config
	mistake *config.Error
}

func (a admission) readPolicy(ctx context.Context) (policy, error) {
	branch, err := a.github.DefaultBranch(ctx)
	if err != nil {
		return policy{}, err
	}
	p := policy{branch: branch, config: config.Default()}
	switch source, err := a.github.ReadFile(ctx, branch.Commit, config.Path); {
	case errors.Is(err, fs.ErrNotExist):
		p.mistake = config.ErrMissing
	case errors.Is(err, github.ErrTooLarge):
		p.mistake = config.ErrTooLarge
	case err != nil:
		return p, err
	default:
		p.config, p.mistake = config.Parse(source)
	}
	return p, nil
}

// standingEvent returns the label event behind the delivery, or nil if that has been undone or has had its run.
func (a admission) standingEvent(ctx context.Context) (*github.Event, error) {
	issue, err := a.github.Issue(ctx, a.hint.Number)
	if err != nil || !issue.Open || !issue.Has(a.hint.Label) {
		return nil, err
	}
	history, err := a.github.History(ctx, a.hint.Number)
	if err != nil {
		return nil, err
	}
	standing, isOn := history.Standing(a.hint.Label)
	event, known := history.Behind(a.hint)
	if !isOn || !known {
		return nil, errLagging
	}
	if event.ID != standing.ID || history.After(event.ID).Has(github.Closed, "") {
		return nil, nil
	}
	switch used, err := a.store.HasRun(ctx, a.hint.Repo.ID, a.hint.Number, event.ID); {
	case used && history.Lags(a.hint):
		return nil, errLagging
	case used || err != nil:
		return nil, err
	}
	return &event, nil
}
