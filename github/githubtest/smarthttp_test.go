package githubtest_test

import (
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"
)

// checkout is an empty working copy on the client's side.
type checkout struct {
	*world
	dir string
}

func (w *world) newCheckout() checkout {
	c := checkout{w, w.t.TempDir()}
	must(c.git("init"))
	return c
}

func (c checkout) git(args ...string) (string, error) {
	cmd := exec.CommandContext(c.ctx, "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = c.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0", "GIT_TRACE_PACKET=" + c.trace()}
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = errors.Join(err, errors.New(string(out)))
	}
	return strings.TrimSpace(string(out)), err
}

func (c checkout) trace() string { return filepath.Join(c.dir, "packets") }

func (w *world) remote(token string) string {
	return strings.Replace(w.URL, "://", "://x-access-token:"+token+"@", 1) + "/acme/widgets.git"
}

func TestFetchByCommitID(t *testing.T) {
	w := newWorld(t)
	old := w.mainTip().GetSHA()
	must(w.repo.Push("main", map[string]string{"README.md": "newer\n"}))
	w.repo.Rename("acme/gadgets")

	c := w.newCheckout()
	must(c.git("fetch", "--depth=1", w.remote(w.token(contentsOnly("read"))), old))
	equal(t, "README", must(c.git("show", "FETCH_HEAD:README.md")), "hello")
	contains(t, string(must(os.ReadFile(c.trace()))), "< version 2")
	requests := w.Requests()
	equal(t, "operation", requests[len(requests)-1].Operation, "git/fetch")
}

func TestPush(t *testing.T) {
	w := newWorld(t)
	received := w.receive(200)
	c := w.newCheckout()
	// Above 1 MB, git sends the pack in chunks.
	noise := make([]byte, 2<<20)
	must(rand.Read(noise))
	check(os.WriteFile(filepath.Join(c.dir, "noise"), noise, 0o600))
	must(c.git("add", "noise"))
	must(c.git("commit", "-m", "Add noise"))
	must(c.git("push", w.remote(w.token(nil)), "HEAD:refs/heads/bot/noise"))

	equal(t, "tip", must(w.repo.Git("rev-parse", "bot/noise")), must(c.git("rev-parse", "HEAD")))
	equal(t, "webhooks", received(), []string{"push by nextact[bot]"})
}

func TestGitRefusals(t *testing.T) {
	w := newWorld(t)
	other := must(w.NewRepo("acme/other", nil))
	c := w.newCheckout()
	must(c.git("commit", "--allow-empty", "-m", "Nothing"))
	w.repo.Archive()
	issuesOnly := &github.InstallationTokenOptions{Permissions: &github.InstallationPermissions{Issues: new("write")}}

	for _, tc := range []struct{ name, command, token, want string }{
		{"an unknown token", "fetch", "ghs_unknown", "Authentication failed"},
		{"a token for another repository", "fetch", w.token(&github.InstallationTokenOptions{RepositoryIDs: []int64{other.ID}}), "not found"},
		{"a fetch without contents", "fetch", w.token(issuesOnly), "403"},
		{"a push with a read token", "push", w.token(contentsOnly("read")), "Write access to repository not granted"},
		{"a push to an archive", "push", w.token(nil), "archived"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			out, err := c.git(tc.command, w.remote(tc.token), "HEAD:refs/heads/x")
			if err == nil {
				t.Errorf("git %s succeeded", tc.command)
			}
			contains(t, out, tc.want)
		})
	}
}
