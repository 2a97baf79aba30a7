package githubtest_test

import (
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"
)

func file(path, mode, content string) *github.TreeEntry {
	return &github.TreeEntry{Path: &path, Mode: &mode, Content: &content}
}

func link(path, mode, sha string) *github.TreeEntry {
	return &github.TreeEntry{Path: &path, Mode: &mode, SHA: &sha}
}

func deletion(path string) *github.TreeEntry {
	return &github.TreeEntry{Path: &path, Mode: new("100644")}
}

func (w *world) mainTip() *github.RepositoryCommit {
	return ok(w.api.Repositories.GetBranch(w.ctx, owner, name, "main", 0)).GetCommit()
}

func (w *world) tree(entries ...*github.TreeEntry) (*github.Tree, *github.Response, error) {
	return w.api.Git.CreateTree(w.ctx, owner, name, w.mainTip().GetCommit().GetTree().GetSHA(), entries)
}

// commit completes draft as a child of main and creates it.
func (w *world) commit(draft *github.Commit, entries ...*github.TreeEntry) *github.Commit {
	draft.Message, draft.Tree, draft.Parents = new("Change"), ok(w.tree(entries...)), []*github.Commit{{SHA: w.mainTip().SHA}}
	return ok(w.api.Git.CreateCommit(w.ctx, owner, name, draft, nil))
}

func (w *world) createBranch(branch, sha string) error {
	ref := &github.Reference{Ref: new("refs/heads/" + branch), Object: &github.GitObject{SHA: &sha}}
	return errOf(w.api.Git.CreateRef(w.ctx, owner, name, ref))
}

func TestTrees(t *testing.T) {
	w := newWorld(t)
	blob := ok(w.api.Git.CreateBlob(w.ctx, owner, name, &github.Blob{Content: new("AP8K"), Encoding: new("base64")})).GetSHA()
	equal(t, "blob", must(w.repo.Git("cat-file", "blob", blob)), "\x00\xff")
	docs := must(w.repo.Git("rev-parse", "main:docs"))
	const readme, guide, script = "100644 README.md", "100644 docs/guide.md", "100755 run.sh"
	type entries = []*github.TreeEntry

	for _, tc := range []struct {
		name  string
		edits entries
		want  []string
	}{
		{
			"every mode",
			entries{link("a/bin", "100755", blob), file("a/link", "120000", "bin"), link("a/module", "160000", strings.Repeat("1", 40)), link("a/sub", "040000", docs)},
			[]string{readme, "100755 a/bin", "120000 a/link", "160000 a/module", "100644 a/sub/guide.md", guide, script},
		},
		{"null deletes", entries{deletion("docs/guide.md")}, []string{readme, script}},
		{"a file replaces a directory", entries{file("docs", "100644", ""), deletion("docs/guide.md")}, []string{readme, "100644 docs", script}},
		{"a directory replaces a file", entries{file("run.sh/x", "100644", "x")}, []string{readme, guide, "100644 run.sh/x"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			listing := must(w.repo.Git("ls-tree", "-r", "--format=%(objectmode) %(path)", ok(w.tree(tc.edits...)).GetSHA()))
			equal(t, "tree", strings.Split(listing, "\n"), tc.want)
		})
	}

	alone := ok(w.api.Git.CreateTree(w.ctx, owner, name, "", entries{file("a", "100644", "a")}))
	equal(t, "entries without a base", len(alone.Entries), 1)
	refused(t, errOf(w.tree(deletion("missing"))), 422, "BadObjectState")
	refused(t, errOf(w.tree(link("a", "100644", docs))), 422, "not a valid blob")
	refused(t, errOf(w.tree(file(".git/config", "100644", ""))), 422, "malformed path")
}

func TestOnlyAnonymousCommitsAreSigned(t *testing.T) {
	w := newWorld(t)
	maya := &github.CommitAuthor{Name: new("Maya"), Email: new("maya@example.com")}
	verified := func(draft *github.Commit) bool {
		return w.commit(draft, file("a", "100644", "a")).GetVerification().GetVerified()
	}
	equal(t, "with nothing", verified(&github.Commit{}), true)
	equal(t, "with an author", verified(&github.Commit{Author: maya}), false)
	equal(t, "with a committer", verified(&github.Commit{Committer: maya}), false)
	equal(t, "with a signature", verified(&github.Commit{Verification: &github.SignatureVerification{Signature: new("x")}}), false)
}

func TestRefs(t *testing.T) {
	w := newWorld(t)
	sha := w.mainTip().GetSHA()
	check(w.createBranch("bot/fix", sha))
	equal(t, "ref", ok(w.api.Git.GetRef(w.ctx, owner, name, "heads/bot/fix")).GetObject().GetSHA(), sha)
	equal(t, "branch", ok(w.api.Repositories.GetBranch(w.ctx, owner, name, "bot/fix", 0)).GetCommit().GetSHA(), sha)
	equal(t, "status with a bare slash", w.raw(w.token(nil), "GET", "/repos/acme/widgets/branches/bot/fix", "").status, 200)

	refused(t, errOf(w.api.Git.GetRef(w.ctx, owner, name, "heads/bot")), 404, "Not Found")
	refused(t, w.createBranch("bot/fix", sha), 422, "Reference already exists")
	refused(t, w.createBranch("bot/fix/2", sha), 422, "Reference update failed")
	refused(t, w.createBranch("bot", sha), 422, "Reference update failed")
	refused(t, w.createBranch("a..b", sha), 422, "not a valid ref name")
	refused(t, w.createBranch("other", strings.Repeat("1", 40)), 422, "Object does not exist")
}

func TestChangingWorkflowsNeedsItsOwnPermission(t *testing.T) {
	w := newWorld(t)
	const workflow = ".github/workflows/ci.yml"
	must(w.repo.Push("main", map[string]string{workflow: "old"}))
	check(w.createBranch("untouched", w.commit(&github.Commit{}, file("a", "100644", "a")).GetSHA()))

	changed := w.commit(&github.Commit{}, file(workflow, "100644", "new")).GetSHA()
	refused(t, w.createBranch("changed", changed), 403, "Resource not accessible by integration")
	w.SetPermissions(map[string]string{"contents": "write", "workflows": "write"})
	w.api = w.client(nil)
	check(w.createBranch("changed", changed))
}

func TestContents(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("a line of text\n", 20)
	must(w.repo.Push("main", map[string]string{"docs/a b.md": long, "big": strings.Repeat("x", 1<<20+1)}))
	get := func(path, ref string) (*github.RepositoryContent, []*github.RepositoryContent, error) {
		found, directory, _, err := w.api.Repositories.GetContents(w.ctx, owner, name, path, &github.RepositoryContentGetOptions{Ref: ref})
		return found, directory, err
	}
	read := func(path, ref string) *github.RepositoryContent {
		found, _, err := get(path, ref)
		return must(found, err)
	}
	equal(t, "content", must(read("docs/a b.md", "").GetContent()), long)
	equal(t, "encoding over 1 MB", read("big", "main").GetEncoding(), "none")

	linked := w.commit(&github.Commit{}, file("in", "120000", "README.md"), file("out", "120000", "../x"), link("module", "160000", strings.Repeat("1", 40))).GetSHA()
	equal(t, "content behind a link", must(read("in", linked).GetContent()), "hello\n")
	equal(t, "target of a broken link", read("out", linked).GetTarget(), "../x")
	equal(t, "type of a submodule", read("module", linked).GetType(), "submodule")

	for path, want := range map[string]string{"docs": "docs/a b.md", "": "README.md"} {
		_, directory, err := get(path, "")
		equal(t, "first entry", must(directory, err)[0].GetPath(), want)
	}
	_, _, err := get("in", "main")
	refused(t, err, 404, "Not Found")
	_, _, err = get("README.md", "missing")
	refused(t, err, 404, "No commit found")
}
