package github

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v66/github"
)

// Issue is an issue's state now.
type Issue struct {
	Open   bool
	Labels []string
}

// Has reports whether the issue carries a label, in any letter case.
func (i Issue) Has(label string) bool {
	return slices.ContainsFunc(i.Labels, func(name string) bool { return strings.EqualFold(name, label) })
}

// Issue reads an issue. One that is gone is closed and has no labels.
func (c *Client) Issue(ctx context.Context, number int) (Issue, error) {
	read, _, err := c.api.Issues.Get(ctx, c.owner, c.name, number)
	if err = c.failed("reading the issue", err); err != nil && !IsGone(err) {
		return Issue{}, err
	}
	issue := Issue{Open: read.GetState() == "open"}
	if read != nil {
		for _, label := range read.Labels {
			issue.Labels = append(issue.Labels, label.GetName())
		}
	}
	return issue, nil
}

// History returns an issue's events, oldest first.
func (c *Client) History(ctx context.Context, number int) (History, error) {
	events, err := all(func(page gh.ListOptions) ([]*gh.IssueEvent, *gh.Response, error) {
		return c.api.Issues.ListIssueEvents(ctx, c.owner, c.name, number, &page)
	})
	var history History
	for _, event := range events {
		history = append(history, Event{
			ID: event.GetID(), Action: Action(event.GetEvent()), Actor: event.GetActor().GetLogin(),
			Label: event.GetLabel().GetName(), At: event.GetCreatedAt().Time,
		})
	}
	return history, c.failed("reading the issue's events", err)
}

// Comment is a comment on an issue.
type Comment struct {
	ID        int64
	Author    User
	Body      string
	CreatedAt time.Time
}

// Comments returns an issue's comments, oldest first.
func (c *Client) Comments(ctx context.Context, number int) ([]Comment, error) {
	listed, err := all(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		return c.api.Issues.ListComments(ctx, c.owner, c.name, number, &gh.IssueListCommentsOptions{ListOptions: page})
	})
	var comments []Comment
	for _, comment := range listed {
		comments = append(comments, Comment{
			ID: comment.GetID(), Body: comment.GetBody(), CreatedAt: comment.GetCreatedAt().Time,
			Author: User{Login: comment.GetUser().GetLogin(), Type: comment.GetUser().GetType()},
		})
	}
	return comments, c.failed("reading the issue's comments", err)
}

// AddComment comments on an issue and returns the comment's id.
func (c *Client) AddComment(ctx context.Context, number int, body string) (int64, error) {
	comment, _, err := c.api.Issues.CreateComment(ctx, c.owner, c.name, number, &gh.IssueComment{Body: &body})
	return comment.GetID(), c.failed("commenting", err)
}

// EditComment replaces a comment's text. A comment that someone deleted stays deleted.
func (c *Client) EditComment(ctx context.Context, id int64, body string) error {
	_, _, err := c.api.Issues.EditComment(ctx, c.owner, c.name, id, &gh.IssueComment{Body: &body})
	return unlessGone(c.failed("editing a comment", err))
}

// AddLabel puts a label on an issue. GitHub creates one that the repository lacks.
func (c *Client) AddLabel(ctx context.Context, number int, label string) error {
	_, _, err := c.api.Issues.AddLabelsToIssue(ctx, c.owner, c.name, number, []string{label})
	return c.failed("adding the label "+label, err)
}

// RemoveLabel takes a label off an issue, if it is there.
func (c *Client) RemoveLabel(ctx context.Context, number int, label string) error {
	// go-github puts the name into the path as it is.
	_, err := c.api.Issues.RemoveLabelForIssue(ctx, c.owner, c.name, number, url.PathEscape(label))
	return unlessGone(c.failed("removing the label "+label, err))
}

func unlessGone(err error) error {
	if IsGone(err) {
		return nil
	}
	return err
}
