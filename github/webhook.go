package github

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v66/github"
)

// MaxDeliveryBytes is the largest payload that GitHub sends.
const MaxDeliveryBytes = 25 << 20

// The headers of a delivery.
const (
	EventHeader     = "X-GitHub-Event"
	DeliveryHeader  = "X-GitHub-Delivery"
	SignatureHeader = "X-Hub-Signature-256"
)

// CheckSignature returns why a delivery cannot be trusted, or nil.
// go-github's own check would accept an empty secret, and SHA-1.
func CheckSignature(secret, signature string, body []byte) error {
	switch {
	case secret == "":
		return errors.New("no webhook secret is set, so no delivery is accepted; set NEXTACT_GITHUB_WEBHOOK_SECRET")
	case !strings.HasPrefix(signature, "sha256="):
		return errors.New("the signature is missing: " + SignatureHeader + " must start with sha256=; set a webhook secret on the App")
	case gh.ValidateSignature(signature, body, []byte(secret)) != nil:
		return errors.New("the signature does not match; the App and the server must have the same webhook secret")
	}
	return nil
}

// Action is what happened to an issue.
type Action string

// The actions that can start or cancel a run.
const (
	Labeled     Action = "labeled"
	Unlabeled   Action = "unlabeled"
	Closed      Action = "closed"
	Deleted     Action = "deleted"
	Transferred Action = "transferred"
)

// User is a GitHub account.
type User struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

// IsBot reports whether the account is an App's, ours included.
func (u User) IsBot() bool { return u.Type == "Bot" }

// Hint is a delivery about an issue. It may be late, repeated or out of order.
type Hint struct {
	Action Action
	Repo   Repo
	Sender User
	// Label is empty if the event is not about one, or if the label itself was deleted.
	Label string

	// These are the issue as it stood then.
	Number      int
	Title, Body string
	Author      User
	UpdatedAt   time.Time
}

// ParseHint reads a delivery. It returns nil for one that says nothing about an issue's run.
func ParseHint(event string, body []byte) (*Hint, error) {
	if bytes.HasPrefix(body, []byte("payload=")) { // the hook's content type is "form"
		form, err := url.ParseQuery(string(body))
		if err != nil {
			return nil, fmt.Errorf("the body is not a valid form: %w", err)
		}
		body = []byte(form.Get("payload"))
	}
	var payload struct {
		Action       Action
		Sender       User
		Label        struct{ Name string }
		Installation struct{ ID int64 }
		Repository   struct {
			ID       int64
			FullName string `json:"full_name"`
		}
		Issue struct {
			Number      int
			Title, Body string
			User        User
			UpdatedAt   time.Time `json:"updated_at"`
		}
	}
	// Other events use the same names for other types, so only their syntax is checked.
	var into any = &struct{}{}
	if event == "issues" {
		into = &payload
	}
	if err := json.Unmarshal(body, into); err != nil {
		return nil, fmt.Errorf("the body is not the JSON of a webhook: %w", err)
	}

	switch payload.Action {
	case Labeled, Unlabeled, Closed, Deleted, Transferred:
	default:
		return nil, nil
	}
	if payload.Installation.ID == 0 {
		return nil, nil // sent by a repository's own hook, for which we have no token
	}
	issue := payload.Issue
	if issue.Number == 0 || payload.Repository.ID == 0 {
		return nil, errors.New("the JSON names no issue or no repository")
	}
	return &Hint{
		Action: payload.Action, Sender: payload.Sender, Label: payload.Label.Name,
		Repo:   Repo{Installation: payload.Installation.ID, ID: payload.Repository.ID, FullName: payload.Repository.FullName},
		Number: issue.Number, Title: issue.Title, Body: issue.Body, Author: issue.User, UpdatedAt: issue.UpdatedAt,
	}, nil
}
