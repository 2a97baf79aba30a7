package githubtest_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
	"nextact/internal/need"
)

func TestValidatorCatches(t *testing.T) {
	need.Shared(t, description)
	for _, tc := range []struct {
		name    string
		provoke func(w *world)
		want    string
	}{
		{"a bad request", func(w *world) {
			w.raw(w.token(nil), "POST", "/repos/acme/widgets/git/refs", `{"ref":"refs/heads/x"}`)
		}, `request POST /api/v3/repos/acme/widgets/git/refs: request body has an error: doesn't match schema: at /sha`},
		{"a bad reply", func(w *world) {
			w.Fail(githubtest.Fault{Operation: "repos/get", Status: 200})
			check(w.getRepo())
		}, "reply 200 to GET /api/v3/repos/acme/widgets: response body doesn't match schema"},
		{"an unknown endpoint", func(w *world) {
			w.raw(w.token(nil), "GET", "/repos/acme/widgets/", "")
		}, "no such endpoint"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w := newWorld(t)
			w.expectsViolations = true
			tc.provoke(w)
			found := w.Violations()
			if len(found) != 1 {
				t.Fatalf("got violations %q, want one", found)
			}
			contains(t, found[0], tc.want)
		})
	}
}

func TestServesWithoutTheDescription(t *testing.T) {
	server := must(githubtest.Start(githubtest.Options{Dir: t.TempDir()}))
	defer server.Close()
	must(server.NewRepo("acme/widgets", nil))
	w := &world{Server: server, t: t, ctx: t.Context()}
	w.api = w.client(nil)
	check(w.getRepo())
	equal(t, "requests", w.Requests()[1:], []githubtest.Request{{Method: "GET", Path: "/api/v3/repos/acme/widgets", Operation: "repos/get", Status: 200}})
}

func TestFaults(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.OpenIssue("maya", "Crash", "")

	w.Fail(githubtest.Fault{Operation: "issues/create-comment", Status: 502, Times: 2})
	w.Fail(githubtest.Fault{Operation: "issues/create-comment", Status: 504, Times: 1, AfterApplying: true})
	check(w.getRepo())
	refused(t, errOf(w.comment("lost")), 502, "Bad Gateway")
	refused(t, errOf(w.comment("lost")), 502, "Bad Gateway")
	equal(t, "comments", len(issue.Comments()), 0)
	refused(t, errOf(w.comment("kept")), 504, "Gateway Timeout")
	ok(w.comment("answered"))
	equal(t, "comments", len(issue.Comments()), 2)

	w.Fail(githubtest.Fault{Status: 503})
	refused(t, w.getRepo(), 503, "")
	refused(t, w.getRepo(), 503, "")
	w.Heal()
	check(w.getRepo())
}

func TestSecondaryRateLimitIsRecognised(t *testing.T) {
	w := newWorld(t)
	w.Fail(githubtest.Fault{Operation: "repos/get", Status: 403, Message: "You have exceeded a secondary rate limit", Header: http.Header{"Retry-After": {"7"}}})
	err := w.getRepo()
	if limit, is := errors.AsType[*github.AbuseRateLimitError](err); !is || limit.GetRetryAfter().Seconds() != 7 {
		t.Errorf("got %v, want a secondary limit of 7 s", err)
	}
}

func TestWait(t *testing.T) {
	w := newWorld(t)
	// Each check causes the change that wakes the next one.
	check(w.Wait(w.ctx, func() bool {
		if len(w.Requests()) > 3 {
			return true
		}
		check(w.getRepo())
		return false
	}))

	ctx, cancel := context.WithCancel(w.ctx)
	cancel()
	if err := w.Wait(ctx, func() bool { return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
