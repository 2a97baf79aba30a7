package server

import (
	"context"

	"nextact/github"
	"nextact/pipeline/job"
	"nextact/storage"
)

// standing is what has become of a request on GitHub.
type standing struct {
	issue   github.Issue
	history github.History
	// closed stays true if the issue has been opened again.
	closed bool
	// labelled is false once the run's label has been taken off, even if it has been added again.
	labelled bool
}

func standingOf(ctx context.Context, client *github.Client, request storage.Request) (standing, error) {
	issue, err := client.Issue(ctx, request.Issue)
	if err != nil {
		return standing{}, err
	}
	history, err := client.History(ctx, request.Issue)
	if err != nil && !github.IsGone(err) {
		return standing{}, err
	}
	since := history.After(request.LabelEvent)
	return standing{
		issue:   issue,
		history: history,
		// A transferred issue may answer from its new place, but its timeline does not.
		closed:   !issue.Open || github.IsGone(err) || since.Has(github.Closed, ""),
		labelled: issue.Has(request.Label) && !since.Has(github.Unlabeled, request.Label),
	}, nil
}

// withdrawal says how the request was withdrawn. It is empty if the request stands.
func (s standing) withdrawal() job.Code {
	switch {
	case s.closed:
		return job.IssueClosed
	case !s.labelled:
		return job.LabelRemoved
	default:
		return ""
	}
}
