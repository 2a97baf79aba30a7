package githubtest

import (
	"slices"
	"strings"
	"time"
)

// Issue is an issue, or the conversation of a pull request. Its methods act as
// the named user without checking their role. They do nothing once the issue
// is deleted, or if it is already as they would leave it.
type Issue struct {
	ID     int64
	Number int

	repo                     *Repo
	author, title, body      string
	created, updated, closed time.Time // closed is zero while the issue is open
	stateReason              string
	deleted                  bool
	labels                   []label
	comments                 []*comment
	events                   []issueEvent
	pull                     *pullRequest // nil for a plain issue
}

type label struct {
	id   int64
	name string
}

type issueEvent struct {
	id          int64
	kind, actor string
	created     time.Time
	details     object
}

// OpenIssue files an issue. Labels are applied as a template applies them: the
// webhook "opened" is followed by one "labeled" each, all sent by the author
// and all showing the issue with every label.
func (r *Repo) OpenIssue(author, title, body string, labels ...string) (issue *Issue) {
	r.server.update(func() {
		issue = r.newIssue(author, title, body)
		for _, name := range labels {
			if issue.labelIndex(name) < 0 {
				issue.labels = append(issue.labels, r.label(name))
			}
		}
		issue.emit("opened", author, nil)
		for _, l := range issue.labels {
			issue.reportLabel("labeled", author, l)
		}
	})
	return issue
}

// Issue returns the issue or pull request with that number, or nil.
func (r *Repo) Issue(number int) *Issue {
	return read(r.server, func() *Issue {
		if number < 1 || number > len(r.issues) {
			return nil
		}
		return r.issues[number-1]
	})
}

func (r *Repo) newIssue(author, title, body string) *Issue {
	now := r.server.now()
	issue := &Issue{ID: r.server.nextID(), Number: len(r.issues) + 1, repo: r, author: author, title: title, body: body, created: now, updated: now}
	r.issues = append(r.issues, issue)
	return issue
}

// label finds a label whatever its case, and creates it if there is none.
func (r *Repo) label(name string) label {
	key := strings.ToLower(name)
	if _, known := r.labels[key]; !known {
		r.labels[key] = label{r.server.nextID(), name}
	}
	return r.labels[key]
}

// Labels lists the names of the issue's labels in the order they were added.
func (i *Issue) Labels() []string {
	return read(i.repo.server, func() (names []string) {
		for _, l := range i.labels {
			names = append(names, l.name)
		}
		return names
	})
}

// Label adds a label.
func (i *Issue) Label(user, name string) {
	i.change(func() { i.addLabel(user, name) })
}

// Unlabel removes a label.
func (i *Issue) Unlabel(user, name string) {
	i.change(func() { i.removeLabel(user, name) })
}

// Close closes the issue as completed, or a pull request without merging it.
func (i *Issue) Close(user string) {
	i.change(func() {
		if i.isOpen() {
			i.closed, i.stateReason = i.repo.server.now(), "completed"
			i.record("closed", user, nil)
			i.emit("closed", user, nil)
		}
	})
}

// Reopen undoes Close.
func (i *Issue) Reopen(user string) {
	i.change(func() {
		if !i.isOpen() {
			i.closed, i.stateReason = time.Time{}, "reopened"
			i.record("reopened", user, nil)
			i.emit("reopened", user, nil)
		}
	})
}

// Edit replaces the title and the body. As on GitHub, only a new title leaves
// an event behind; a new body just moves updated_at.
func (i *Issue) Edit(user, title, body string) {
	i.change(func() {
		changes := object{}
		if title != i.title {
			changes["title"] = object{"from": i.title}
			i.record("renamed", user, object{"rename": object{"from": i.title, "to": title}})
		}
		if body != i.body {
			changes["body"] = object{"from": i.body}
		}
		if len(changes) > 0 {
			i.title, i.body, i.updated = title, body, i.repo.server.now()
			i.emit("edited", user, object{"changes": changes})
		}
	})
}

// Delete makes every request for the issue answer 410.
func (i *Issue) Delete(user string) {
	i.change(func() {
		i.deleted = true
		i.emit("deleted", user, nil)
	})
}

func (i *Issue) change(apply func()) {
	i.repo.server.update(func() {
		if !i.deleted {
			apply()
		}
	})
}

func (i *Issue) isOpen() bool { return i.closed.IsZero() }

func (i *Issue) labelIndex(name string) int {
	return slices.IndexFunc(i.labels, func(l label) bool { return strings.EqualFold(l.name, name) })
}

func (i *Issue) addLabel(user, name string) {
	if i.labelIndex(name) < 0 {
		added := i.repo.label(name)
		i.labels = append(i.labels, added)
		i.reportLabel("labeled", user, added)
	}
}

// removeLabel reports whether the issue had the label.
func (i *Issue) removeLabel(user, name string) bool {
	at := i.labelIndex(name)
	if at < 0 {
		return false
	}
	removed := i.labels[at]
	i.labels = slices.Delete(i.labels, at, at+1)
	i.reportLabel("unlabeled", user, removed)
	return true
}

func (i *Issue) reportLabel(action, user string, l label) {
	i.record(action, user, object{"label": object{"name": l.name, "color": labelColor}})
	i.emit(action, user, object{"label": i.repo.renderLabel(l)})
}

// record adds to the issue's list of events.
func (i *Issue) record(kind, actor string, details object) {
	i.updated = i.repo.server.now()
	i.events = append(i.events, issueEvent{i.repo.server.nextID(), kind, actor, i.updated, details})
}

func (i *Issue) emit(action, sender string, extra object) {
	if i.pull != nil {
		i.repo.emit("pull_request", action, sender, with(object{"number": i.Number, "pull_request": i.renderPull()}, extra))
		return
	}
	i.repo.emit("issues", action, sender, with(object{"issue": i.render()}, extra))
}
