package githubtest_test

import (
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
)

func (w *world) openPull(head string, draft bool) (*github.PullRequest, *github.Response, error) {
	return w.api.PullRequests.Create(w.ctx, owner, name, &github.NewPullRequest{
		Title: new("Fix"), Body: new("Closes #1"), Head: &head, Base: new("main"), Draft: &draft,
	})
}

func TestPullRequestFollowsItsBranch(t *testing.T) {
	w := newWorld(t)
	w.repo.OpenIssue("maya", "Crash", "")
	signed := w.commit(&github.Commit{}, file("a", "100644", "a"))
	check(w.createBranch("bot/fix", signed.GetSHA()))
	pull := ok(w.openPull("acme:bot/fix", true))

	want := githubtest.Pull{
		Number: 2, Title: "Fix", Body: "Closes #1", Head: "bot/fix", Base: "main", URL: pull.GetHTMLURL(),
		Commit: signed.GetSHA(), Tree: signed.GetTree().GetSHA(), Draft: true, Signed: true,
	}
	equal(t, "pulls", w.repo.Pulls(), []githubtest.Pull{want})
	equal(t, "issue 2 is a pull request", ok(w.api.Issues.Get(w.ctx, owner, name, 2)).IsPullRequest(), true)

	want.Commit = must(w.repo.Push("bot/fix", map[string]string{"b": "b"}))
	want.Tree, want.Signed = must(w.repo.Git("rev-parse", "bot/fix^{tree}")), false
	equal(t, "pulls after a push", w.repo.Pulls(), []githubtest.Pull{want})
}

func TestListingPullRequests(t *testing.T) {
	w := newWorld(t)
	for _, branch := range []string{"one", "two"} {
		must(w.repo.Push(branch, map[string]string{branch: ""}))
		ok(w.openPull(branch, false))
	}
	w.repo.Issue(1).Label("max", "bug")
	w.repo.Issue(1).Close("max")
	list := func(head, state string) (numbers []int) {
		for _, pull := range ok(w.api.PullRequests.List(w.ctx, owner, name, &github.PullRequestListOptions{Head: head, State: state})) {
			numbers = append(numbers, pull.GetNumber())
		}
		return numbers
	}
	equal(t, "open by default", list("", ""), []int{2})
	equal(t, "by head", list("acme:one", "all"), []int{1})
	equal(t, "another owner", list("other:one", "all"), nil)
	equal(t, "a head without an owner is ignored", list("one", "all"), []int{2, 1})
}

func TestPullRequestRefusals(t *testing.T) {
	w := newWorld(t)
	must(w.repo.Push("fix", map[string]string{"a": "a"}))
	check(w.createBranch("same", w.mainTip().GetSHA()))
	w.repo.RefuseDrafts()

	refused(t, errOf(w.openPull("missing", false)), 422, "Field:head Code:invalid")
	refused(t, errOf(w.openPull("same", false)), 422, "No commits between main and same")
	refused(t, errOf(w.openPull("fix", true)), 422, "Draft pull requests are not supported")
	long := &github.NewPullRequest{Title: new(strings.Repeat("é", 257)), Head: new("fix"), Base: new("main")}
	refused(t, errOf(w.api.PullRequests.Create(w.ctx, owner, name, long)), 422, "title is too long")
	long.Title, long.Body = new(strings.Repeat("é", 256)), new(strings.Repeat("x", 65537))
	refused(t, errOf(w.api.PullRequests.Create(w.ctx, owner, name, long)), 422, "body is too long")
	ok(w.openPull("fix", false))
	refused(t, errOf(w.openPull("fix", false)), 422, "A pull request already exists for acme:fix.")
}
