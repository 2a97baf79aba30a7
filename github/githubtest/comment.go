package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// GitHub measures a comment in bytes, although its message speaks of characters.
const maxCommentBytes = 4 * maxBodyLength

// Comment is a comment on an issue.
type Comment struct {
	ID           int64
	Author, Body string
	Bot          bool
	// Edits counts the updates, including those that changed nothing.
	Edits int
}

type comment struct {
	Comment
	issue            *Issue
	created, updated time.Time
}

// Comment adds a comment. A user whose login ends in "[bot]" is a bot.
func (i *Issue) Comment(user, body string) {
	i.change(func() { i.addComment(user, body) })
}

// Comments lists the issue's comments, oldest first.
func (i *Issue) Comments() []Comment {
	return read(i.repo.server, func() (comments []Comment) {
		for _, c := range i.comments {
			comments = append(comments, c.Comment)
		}
		return comments
	})
}

func (i *Issue) addComment(user, body string) *comment {
	s := i.repo.server
	i.updated = s.now()
	added := &comment{Comment{ID: s.nextID(), Author: user, Body: body, Bot: isBot(user)}, i, i.updated, i.updated}
	i.comments = append(i.comments, added)
	added.emit("created", user, nil)
	return added
}

func (c *comment) emit(action, sender string, extra object) {
	c.issue.repo.emit("issue_comment", action, sender, with(object{"issue": c.issue.render(), "comment": c.render()}, extra))
}

func listComments(i *Issue, c *call) (*reply, error) {
	comments := i.comments
	if text := c.URL.Query().Get("since"); text != "" {
		since, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return nil, unprocessable("The since parameter needs to be in ISO 8601 format")
		}
		comments = slices.DeleteFunc(slices.Clone(comments), func(c *comment) bool { return c.updated.Before(since) })
	}
	return pageReply(c, comments, (*comment).render), nil
}

func createComment(i *Issue, c *call) (*reply, error) {
	body, err := c.commentBody()
	if err != nil {
		return nil, err
	}
	return jsonReply(http.StatusCreated, i.addComment(BotLogin, body).render()), nil
}

func updateComment(s *Server, c *call) (*reply, error) {
	edited := c.addressedComment()
	if edited == nil {
		return nil, errNotFound
	}
	body, err := c.commentBody()
	if err != nil {
		return nil, err
	}
	changes := object{"body": object{"from": edited.Body}}
	edited.Body, edited.updated = body, s.now()
	edited.Edits++
	edited.issue.updated = edited.updated
	edited.emit("edited", BotLogin, object{"changes": changes})
	return jsonReply(http.StatusOK, edited.render()), nil
}

func (c *call) addressedComment() *comment {
	for _, issue := range c.repo.issues {
		for _, candidate := range issue.comments {
			if !issue.deleted && c.pathIs("comment_id", candidate.ID) {
				return candidate
			}
		}
	}
	return nil
}

func (c *call) commentBody() (string, error) {
	var asked struct {
		Body string `json:"body"`
	}
	switch err := c.decode(&asked); {
	case err != nil:
		return "", err
	case strings.TrimSpace(asked.Body) == "":
		return "", validationFailed(errorDetail{"IssueComment", "unprocessable", "data", "Body cannot be blank"})
	case len(asked.Body) > maxCommentBytes:
		return "", tooLong("IssueComment", "body", maxBodyLength)
	default:
		return asked.Body, nil
	}
}

func (c *comment) render() object {
	r := c.issue.repo
	return object{
		"id":                       c.ID,
		"node_id":                  nodeID("IssueComment", c.ID),
		"url":                      fmt.Sprintf("%s/issues/comments/%d", r.apiURL(), c.ID),
		"html_url":                 fmt.Sprintf("%s#issuecomment-%d", c.issue.htmlURL(), c.ID),
		"issue_url":                c.issue.apiURL(),
		"body":                     c.Body,
		"user":                     r.server.renderUser(c.Author),
		"author_association":       r.association(c.Author),
		"created_at":               c.created,
		"updated_at":               c.updated,
		"performed_via_github_app": r.server.renderAppBehind(c.Author),
	}
}
