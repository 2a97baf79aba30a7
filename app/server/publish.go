package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"nextact/app/message"
	"nextact/github"
	"nextact/pipeline/guard"
	"nextact/pipeline/job"
	"nextact/pipeline/run"
)

var errTreeMismatch = errors.New("the tree is not the one that was verified")

// publish opens the pull request of a verified run and returns its number.
// If that can never be done, it changes the run's outcome instead.
func (w *writer) publish(ctx context.Context) (pull int, err error) {
	if w.run.Outcome.Class != job.Verified {
		return 0, nil
	}
	// The server does not take a runner's word for what it may write.
	cause := guard.Paths(w.run.Outcome.Change.Entries, w.run.Request.Paths)
	if cause == nil {
		pull, err = w.openPull(ctx)
		if finalRefusal(err, w.try) {
			cause = &job.Cause{Code: job.PublishRefused, Output: err.Error()}
		} else if errors.Is(err, errTreeMismatch) {
			cause = &job.Cause{Code: job.TreeMismatch, Output: err.Error()}
		} else {
			return pull, err
		}
	}
	w.run, err = w.store.Step(ctx, w.run.ID, run.Unpublishable{Cause: *cause})
	return 0, err
}

func (w *writer) openPull(ctx context.Context) (int, error) {
	request, brief := w.run.Request, w.run.Spec.Brief
	commit, err := w.remember(ctx, "commit", func() (string, error) { return w.commit(ctx) })
	if err != nil {
		return 0, err
	}
	// Each run has a branch of its own, so none is ever overwritten.
	branch := fmt.Sprintf("nextact/issue-%d-%d", request.Issue, request.LabelEvent)
	if err := w.once(ctx, "branch", func() error { return w.github.CreateBranch(ctx, branch, job.Commit(commit)) }); err != nil {
		return 0, err
	}
	number, err := w.create(ctx, "pull request", func() (int64, error) {
		return w.github.FindPull(ctx, branch)
	}, func() (int64, error) {
		return w.github.OpenPull(ctx, github.Proposal{
			Head: branch, Base: request.BaseBranch,
			Title: message.Title(brief.Title), Body: w.audience.PullRequest(request.Issue, brief, *w.run.Outcome),
		})
	})
	if err != nil {
		return 0, err
	}
	return int(number), w.store.AddPullRequest(ctx, w.run, int(number), branch, job.Commit(commit))
}

// commit rebuilds the verified tree on GitHub, and commits it only if the hashes are equal.
func (w *writer) commit(ctx context.Context) (string, error) {
	change, request := w.run.Outcome.Change, w.run.Request
	unknownMode := func(entry job.Entry) bool { return entry.Mode != job.Deleted && !entry.Mode.HasBlob() }
	if change.From != request.StartTree || !slices.Equal(change.Parents, []job.Commit{w.run.Spec.Start}) ||
		slices.ContainsFunc(change.Entries, unknownMode) {
		return "", fmt.Errorf("%w: it is not a change to the files of %s", errTreeMismatch, w.run.Spec.Start)
	}
	tree, err := w.github.CreateTree(ctx, change.From, change.Entries)
	if err != nil {
		return "", err
	}
	if tree != change.Tree {
		return "", fmt.Errorf("%w: GitHub made %s of %s", errTreeMismatch, tree, change.Tree)
	}
	commit, err := w.github.CreateCommit(ctx, message.CommitMessage(w.run.Spec.Brief.Title, request.Issue), tree, change.Parents)
	return string(commit), err
}
