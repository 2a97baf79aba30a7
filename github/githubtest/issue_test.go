package githubtest_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
)

func TestIssueKeepsItsHistory(t *testing.T) {
	w := newWorld(t)
	get := func() *github.Issue { return ok(w.api.Issues.Get(w.ctx, owner, name, 1)) }
	issue := w.repo.OpenIssue("maya", "Crash", "", "bug")
	opened := get()
	equal(t, "empty body", opened.Body, nil)
	equal(t, "fraction of a second", opened.GetUpdatedAt().Nanosecond(), 0)

	w.AdvanceClock(time.Hour)
	issue.Label("max", "agent")
	if moved := get().GetUpdatedAt().Sub(opened.GetUpdatedAt().Time); moved < time.Hour {
		t.Errorf("labelling moved updated_at by %v, want an hour", moved)
	}
	issue.Edit("maya", "Crash", "body edits leave no event")
	issue.Edit("maya", "Crash on start", "details")
	check(w.removeLabel("bug"))
	issue.Close("max")
	equal(t, "state", get().GetState(), "closed")
	issue.Reopen("maya")

	var history []string
	for _, e := range ok(w.api.Issues.ListIssueEvents(w.ctx, owner, name, 1, nil)) {
		history = append(history, strings.TrimSpace(e.GetActor().GetLogin()+" "+e.GetEvent()+" "+e.GetLabel().GetName()+e.GetRename().GetTo()))
	}
	equal(t, "events", history, []string{
		"maya labeled bug", "max labeled agent", "maya renamed Crash on start", "nextact[bot] unlabeled bug", "max closed", "maya reopened",
	})

	issue.Delete("max")
	refused(t, errOf(w.api.Issues.Get(w.ctx, owner, name, 1)), 410, "deleted")
	refused(t, errOf(w.api.Issues.Get(w.ctx, owner, name, 2)), 404, "Not Found")
}

func (w *world) removeLabel(label string) error {
	_, err := w.api.Issues.RemoveLabelForIssue(w.ctx, owner, name, 1, url.PathEscape(label))
	return err
}

func TestLabels(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.OpenIssue("maya", "Crash", "", "Bug")
	add := func(labels ...string) error {
		return errOf(w.api.Issues.AddLabelsToIssue(w.ctx, owner, name, 1, labels))
	}

	check(add("bug", "agent/in progress?"))
	equal(t, "status of the wrapped form", w.raw(w.token(nil), "POST", "/repos/acme/widgets/issues/1/labels", `{"labels":["x"]}`).status, 200)
	equal(t, "labels", issue.Labels(), []string{"Bug", "agent/in progress?", "x"})
	check(w.removeLabel("Agent/In Progress?"))
	refused(t, w.removeLabel("agent/in progress?"), 404, "Label does not exist")

	refused(t, add(strings.Repeat("x", 51)), 422, "invalid")
	var many []string
	for n := range 99 {
		many = append(many, fmt.Sprint(n))
	}
	refused(t, add(many...), 422, "more than 100")
	equal(t, "labels", issue.Labels(), []string{"Bug", "x"})
}

func TestComments(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.OpenIssue("maya", "Crash", "")
	id := ok(w.comment("working")).GetID()
	edited := ok(w.api.Issues.EditComment(w.ctx, owner, name, id, &github.IssueComment{Body: new("done")}))
	equal(t, "author type", edited.GetUser().GetType(), "Bot")

	refused(t, errOf(w.comment(" ")), 422, "blank")
	refused(t, errOf(w.comment(strings.Repeat("x", 262145))), 422, "too long")
	refused(t, errOf(w.api.Issues.EditComment(w.ctx, owner, name, 1, &github.IssueComment{Body: new("x")})), 404, "Not Found")
	equal(t, "comments", issue.Comments(), []githubtest.Comment{{ID: id, Author: "nextact[bot]", Body: "done", Bot: true, Edits: 1}})
}

func TestPagination(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.OpenIssue("maya", "Crash", "")
	for n := range 101 {
		issue.Comment("maya", fmt.Sprint(n))
	}
	list := func(page github.ListOptions) (int, *github.Response) {
		comments, response, err := w.api.Issues.ListComments(w.ctx, owner, name, 1, &github.IssueListCommentsOptions{ListOptions: page})
		return len(must(comments, err)), response
	}
	size, response := list(github.ListOptions{})
	equal(t, "default size, next and last", []int{size, response.NextPage, response.LastPage}, []int{30, 2, 4})
	size, response = list(github.ListOptions{PerPage: 500})
	equal(t, "largest size", size, 100)

	next := fmt.Sprintf("/repositories/%d/issues/1/comments?page=2&per_page=500", w.repo.ID)
	contains(t, response.Header.Get("Link"), next+`>; rel="next"`)
	last := w.raw(w.token(nil), "GET", next, "")
	contains(t, last.body, `"body":"100"`)
	equal(t, "has a next page", strings.Contains(last.header.Get("Link"), "next"), false)
	size, _ = list(github.ListOptions{Page: 9})
	equal(t, "size past the end", size, 0)
}
