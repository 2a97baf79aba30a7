package server

import (
	"context"
	"time"

	"nextact/app/message"
	"nextact/github"
	"nextact/pipeline"
	"nextact/pipeline/criteria"
	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage"
)

// freeze builds the run. Its text is the delivery's, as the issue may have been edited since.
func (a admission) freeze(ctx context.Context, p policy, event github.Event) (storage.Run, error) {
	hint := a.hint
	brief, refusal := pipeline.Gate(hint.Title, hint.Body, p.config)
	r := storage.Run{
		Spec: pipeline.NewSpec(brief, p.branch.Commit, p.config),
		Request: storage.Request{
			Installation: hint.Repo.Installation, RepositoryID: hint.Repo.ID, Repository: hint.Repo.FullName, Issue: hint.Number,
			LabelEvent: event.ID, Label: hint.Label, Requester: hint.Sender.Login,
			Language:   string(message.LanguageFor(p.config.Language, hint.Title, hint.Body)),
			BaseBranch: p.branch.Name, StartTree: p.branch.Tree, Paths: p.config.PathRules(),
		},
	}
	// An App or a deleted account cannot act, so the requester is asked instead.
	if !hint.Author.IsBot() && hint.Author.Login != "ghost" {
		r.Request.Author = hint.Author.Login
	}

	if p.mistake != nil {
		refusal = new(p.mistake.Cause())
	}
	if refusal != nil {
		r.Run = run.Refused(*refusal)
		return r, nil
	}
	var err error
	if r.Spec.Brief.Comments, err = a.trustedComments(ctx, event.At); err != nil {
		return r, err
	}
	supply, err := a.supply(ctx, p.config.Runner)
	r.Run = run.New(r.Spec.Budget.Limits, p.config.Runner, supply, time.Now())
	return r, err
}

// trustedComments returns what people with write access had said by a time.
func (a admission) trustedComments(ctx context.Context, by time.Time) ([]job.Comment, error) {
	comments, err := a.github.Comments(ctx, a.hint.Number)
	if err != nil {
		return nil, err
	}
	writers := map[string]bool{a.hint.Sender.Login: true}
	var trusted []job.Comment
	for _, comment := range comments {
		login := comment.Author.Login
		if comment.Author.IsBot() || login == "" || comment.CreatedAt.After(by) {
			continue
		}
		if _, asked := writers[login]; !asked {
			if writers[login], err = a.github.CanWrite(ctx, login); err != nil {
				return nil, err
			}
		}
		if writers[login] {
			trusted = append(trusted, job.Comment{Author: login, Body: criteria.Visible(comment.Body)})
		}
	}
	return trusted, nil
}
