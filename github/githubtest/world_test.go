package githubtest_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
	"nextact/internal/need"
)

const description = "reference/github/openapi.json"

const owner, name = "acme", "widgets"

// world is a server with one repository, and a client that acts as the App.
type world struct {
	*githubtest.Server
	t    *testing.T
	ctx  context.Context
	repo *githubtest.Repo
	api  *github.Client
	// expectsViolations turns off the check that ends every other test.
	expectsViolations bool
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	server := must(githubtest.Start(githubtest.Options{Dir: t.TempDir(), OpenAPI: need.OptionalShared(t, description)}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	w := &world{Server: server, t: t, ctx: ctx}
	t.Cleanup(func() {
		cancel()
		server.Close()
		if found := server.Violations(); len(found) > 0 && !w.expectsViolations {
			t.Errorf("the OpenAPI description was broken:\n%s", strings.Join(found, "\n"))
		}
	})
	w.repo = must(server.NewRepo(owner+"/"+name, map[string]string{
		"README.md":     "hello\n",
		"docs/guide.md": "guide\n",
		"run.sh":        "#!/bin/sh\n",
	}))
	w.api = w.client(nil)
	return w
}

func (w *world) transport(narrowing *github.InstallationTokenOptions) *ghinstallation.Transport {
	transport := must(ghinstallation.New(http.DefaultTransport, w.AppID, w.InstallationID, w.PrivateKey))
	transport.BaseURL = w.URL + "/api/v3"
	transport.InstallationTokenOptions = narrowing
	return transport
}

func (w *world) client(narrowing *github.InstallationTokenOptions) *github.Client {
	return must(github.NewClient(&http.Client{Transport: w.transport(narrowing)}).WithEnterpriseURLs(w.URL, w.URL))
}

func (w *world) token(narrowing *github.InstallationTokenOptions) string {
	return must(w.transport(narrowing).Token(w.ctx))
}

func contentsOnly(level string) *github.InstallationTokenOptions {
	return &github.InstallationTokenOptions{Permissions: &github.InstallationPermissions{Contents: &level}}
}

type rawReply struct {
	status int
	header http.Header
	body   string
}

// raw sends what go-github would not, and follows no redirect. Headers are
// given as a name followed by its value.
func (w *world) raw(credential, method, path, body string, headers ...string) rawReply {
	request := must(http.NewRequestWithContext(w.ctx, method, w.URL+"/api/v3"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+credential)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	check(err)
	defer response.Body.Close()
	return rawReply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func (w *world) getRepo() error { return errOf(w.api.Repositories.Get(w.ctx, owner, name)) }

// comment comments on the first issue.
func (w *world) comment(body string) (*github.IssueComment, *github.Response, error) {
	return w.api.Issues.CreateComment(w.ctx, owner, name, 1, &github.IssueComment{Body: &body})
}

// check, must and ok panic, because Go cannot pass t beside a call with
// several results. The stack shows which step failed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func ok[T any](value T, _ *github.Response, err error) T { return must(value, err) }

func errOf[T any](_ T, _ *github.Response, err error) error { return err }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to contain %q", got, want)
	}
}

// refused checks that err is GitHub's answer with that status and text, and returns its headers.
func refused(t *testing.T, err error, status int, text string) http.Header {
	t.Helper()
	refusal, is := errors.AsType[*github.ErrorResponse](err)
	if !is {
		t.Fatalf("got error %v, want %d %s", err, status, text)
	}
	equal(t, "status", refusal.Response.StatusCode, status)
	contains(t, refusal.Error(), text)
	return refusal.Response.Header
}
