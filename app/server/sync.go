package server

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"nextact/app/message"
	"nextact/github"
	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage"
)

// editPause spaces out the status comment's edits, which count against GitHub's limit on new content.
const editPause = 30 * time.Second

// writer is the only code that writes to GitHub. It compares what should be there
// for a run with the run's receipts, and does what is missing.
type writer struct {
	store    *storage.Store
	github   *github.Client
	log      *slog.Logger
	past     failures
	run      storage.Run
	audience message.Audience
	receipts map[string]storage.Receipt
	// editIn is set if the status comment is out of date but was written too recently.
	editIn time.Duration
}

func (s *Server) client(request storage.Request) *github.Client {
	return s.app.Client(github.Repo{Installation: request.Installation, ID: request.RepositoryID, FullName: request.Repository})
}

func (s *Server) sync(ctx context.Context, id int64, past []string) error {
	request, err := s.store.Request(ctx, id)
	if err != nil {
		return err
	}
	w := &writer{
		store: s.store, github: s.client(request), past: past,
		log: s.log.With("run", id, "repository", request.Repository, "issue", request.Issue),
		audience: message.Audience{
			Language: message.Language(request.Language), Label: request.Label,
			Author: request.Author, Requester: request.Requester, Admin: s.settings.Admin,
		},
	}
	err = s.store.WithIssue(ctx, request.RepositoryID, request.Issue, func(ctx context.Context) (err error) {
		if w.run, err = s.store.Run(ctx, id); err != nil || w.run.State == run.Ended {
			return err
		}
		if w.receipts, err = s.store.Receipts(ctx, id); err != nil {
			return err
		}
		if w.run.Active() {
			return w.showProgress(ctx)
		}
		return w.conclude(ctx)
	})
	if err == nil && w.editIn > 0 {
		return storage.Later(w.editIn)
	}
	return retry(w.log, err)
}

func (w *writer) showProgress(ctx context.Context) error {
	err := w.once(ctx, "running label", func() error {
		issue, err := w.github.Issue(ctx, w.run.Request.Issue)
		if err != nil {
			return err
		}
		return w.setStateLabel(ctx, issue, job.RunningLabel)
	})
	if err = w.bear(err); err != nil {
		return err
	}
	return w.bear(w.showStatus(ctx))
}

// conclude writes the ending comment last, so that whoever it notifies finds all else in place.
func (w *writer) conclude(ctx context.Context) error {
	pull, err := w.publish(ctx)
	if err != nil {
		return err
	}
	if err := w.bear(w.once(ctx, "ending labels", func() error { return w.setEndingLabels(ctx) })); err != nil {
		return err
	}
	if _, begun := w.receipts[statusComment]; begun {
		if err := w.bear(w.showStatus(ctx)); err != nil {
			return err
		}
	}
	outcome := *w.run.Outcome
	_, err = w.comment(ctx, "ending", w.audience.Ending(outcome, message.Where{PullRequest: pull}))
	if err = w.bear(err); err != nil {
		return err
	}
	if _, err = w.store.Step(ctx, w.run.ID, run.End{}); err == nil {
		w.log.Info("a run ended", "class", outcome.Class, "reason", outcome.Cause.Code)
	}
	return err
}

// bear goes on without a write that GitHub refuses for good, as on a deleted issue: the run must still end.
func (w *writer) bear(err error) error {
	if w.past.finalRefusal(err) {
		w.log.Error("GitHub refused a write", "error", err)
		return nil
	}
	return err
}

func (w *writer) setEndingLabels(ctx context.Context) error {
	now, err := standingOf(ctx, w.github, w.run.Request)
	if err != nil {
		return err
	}
	// A trigger label that was added again is somebody's new request.
	if now.labelled {
		if err := w.github.RemoveLabel(ctx, w.run.Request.Issue, w.run.Request.Label); err != nil {
			return err
		}
	}
	return w.setStateLabel(ctx, now.issue, w.run.Outcome.Label())
}

func (w *writer) setStateLabel(ctx context.Context, issue github.Issue, label string) error {
	for _, old := range issue.Labels {
		if job.IsStateLabel(old) && !strings.EqualFold(old, label) {
			if err := w.github.RemoveLabel(ctx, w.run.Request.Issue, old); err != nil {
				return err
			}
		}
	}
	if issue.Has(label) {
		return nil
	}
	return w.github.AddLabel(ctx, w.run.Request.Issue, label)
}

const (
	statusComment = "status"
	statusText    = "status text"
)

func (w *writer) showStatus(ctx context.Context) error {
	text := w.audience.Status(w.run.ID, w.run.Run)
	shown := w.receipts[statusText]
	if shown.Value == text {
		return nil
	}
	if wait := editPause - time.Since(shown.At); wait > 0 && w.run.Active() {
		w.editIn = wait
		return nil
	}
	_, begun := w.receipts[statusComment]
	id, err := w.comment(ctx, statusComment, text)
	if err == nil && begun {
		err = w.github.EditComment(ctx, id, text+w.marker(statusComment))
	}
	if err != nil {
		return err
	}
	return w.note(ctx, statusText, text)
}

// marker ends a comment of ours, unseen, so that it can be found again.
func (w *writer) marker(name string) string {
	return fmt.Sprintf("\n<!-- nextact:%s:%d -->", name, w.run.Request.LabelEvent)
}

// comment makes sure that the issue has the run's comment of this name, and returns its id.
func (w *writer) comment(ctx context.Context, name, text string) (int64, error) {
	issue, marker := w.run.Request.Issue, w.marker(name)
	return w.create(ctx, name, func() (int64, error) {
		comments, err := w.github.Comments(ctx, issue)
		for _, comment := range comments {
			if comment.Author.IsBot() && strings.HasSuffix(comment.Body, marker) {
				return comment.ID, nil
			}
		}
		return 0, err
	}, func() (int64, error) {
		return w.github.AddComment(ctx, issue, text+marker)
	})
}
