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

const commitReceipt = "commit"

var errTreeMismatch = errors.New("the tree is not the one that was verified")

// publish opens the pull request of a verified run and returns its number.
// If that can never be done, it changes the run's outcome instead.
func (w *writer) publish(ctx context.Context) (pull int, err error) {
	if w.run.Outcome.Class != job.Verified {
		return 0, nil
	}
	cause, err := w.objection(ctx)
	if cause == nil && err == nil {
		pull, err = w.openPull(ctx)
	}
	switch {
	case w.past.finalRefusal(err):
		cause = &job.Cause{Code: job.PublishRefused, Output: err.Error()}
	case errors.Is(err, errTreeMismatch):
		cause = &job.Cause{Code: job.TreeMismatch, Output: err.Error()}
	case cause == nil:
		return pull, err
	}
	w.run, err = w.store.Step(ctx, w.run.ID, run.Unpublishable{Cause: *cause})
	return 0, err
}

// objection says why publishing must not begin, or nil.
func (w *writer) objection(ctx context.Context) (*job.Cause, error) {
	// The server does not take a runner's word for what it may write.
	forbidden := guard.Paths(w.run.Outcome.Change.Entries, w.run.Request.Paths)
	if _, begun := w.receipts[commitReceipt]; forbidden != nil || begun {
		return forbidden, nil
	}
	// The delivery that would have cancelled the run may be late, or lost.
	now, err := standingOf(ctx, w.github, w.run.Request)
	if err != nil || now.withdrawal() == "" {
		return nil, err
	}
	return &job.Cause{Code: now.withdrawal()}, nil
}

func (w *writer) openPull(ctx context.Context) (int, error) {
	request, brief := w.run.Request, w.run.Spec.Brief
	commit, err := w.remember(ctx, commitReceipt, func() (string, error) { return w.commit(ctx) })
	if err != nil {
		return 0, err
	}
	branch, err := w.remember(ctx, "branch", func() (string, error) { return w.branch(ctx, job.Commit(commit)) })
	if err != nil {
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

// branch gives the run a branch of its own, so that none is ever overwritten.
func (w *writer) branch(ctx context.Context, commit job.Commit) (string, error) {
	blocked, err := w.github.HasBranch(ctx, job.BranchFolder)
	if err != nil {
		return "", err
	}
	name := job.BranchName(fmt.Sprintf("issue-%d-%d", w.run.Request.Issue, w.run.Request.LabelEvent), blocked)
	return name, w.github.CreateBranch(ctx, name, commit)
}

// commit rebuilds the verified tree on GitHub, and commits it only if the hashes are equal.
func (w *writer) commit(ctx context.Context) (string, error) {
	change, request := w.run.Outcome.Change, w.run.Request
	unknownMode := func(entry job.Entry) bool { return entry.Mode != job.Deleted && !entry.Mode.HasBlob() }
	if change.From != request.StartTree || !slices.Equal(change.Parents, []job.Commit{w.run.Spec.Start}) ||
		slices.ContainsFunc(change.Entries, unknownMode) {
		return "", fmt.Errorf("%w: it is not a change to the files of %s", errTreeMismatch, w.run.Spec.Start)
	}
	// With a receipt for each, a rate limit that comes halfway does not undo the first half.
	for _, entry := range github.Uploads(change.Entries) {
		if err := w.once(ctx, "blob "+string(entry.Blob), func() error { return w.github.UploadBlob(ctx, entry) }); err != nil {
			return "", err
		}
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
