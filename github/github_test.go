package github

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"nextact/github/githubtest"
	"nextact/internal/need"
)

func TestCheckSignature(t *testing.T) {
	// The example in GitHub's guide to validating deliveries.
	const secret, body = "It's a Secret to Everybody", "Hello, World!"
	const signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
	if err := CheckSignature(secret, signature, []byte(body)); err != nil {
		t.Error(err)
	}
	for want, err := range map[string]error{
		"does not match":    CheckSignature(secret, signature, []byte(body+"\n")),
		"is missing":        CheckSignature(secret, "sha1=01dc10d0c83e72ed246219cdd91669667fe2ca59", []byte(body)),
		"no webhook secret": CheckSignature("", "", []byte(body)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseHintReadsJSONAndForms(t *testing.T) {
	const payload = `{"action":"labeled","label":{"name":"a+b"},"issue":{"number":3,"body":null},"repository":{"id":2},"installation":{"id":1}}`
	for _, body := range []string{payload, "payload=" + url.QueryEscape(payload)} {
		if hint, err := ParseHint("issues", []byte(body)); err != nil || hint.Label != "a+b" || hint.Number != 3 {
			t.Errorf("got %+v, %v", hint, err)
		}
	}
	if hint, err := ParseHint("pull_request", []byte(payload)); hint != nil || err != nil {
		t.Errorf("a pull request's label gave %+v, %v", hint, err)
	}
}

func TestAPIURL(t *testing.T) {
	for host, want := range map[string]string{
		"github.com": "https://api.github.com/", "acme.ghe.com": "https://api.acme.ghe.com/", "git.example.com": "https://git.example.com/api/v3/",
	} {
		if got := apiURL(&url.URL{Scheme: "https", Host: host}).String(); got != want {
			t.Errorf("%s: got %s", host, got)
		}
	}
}

func TestBehindFindsTheSendersNearestEvent(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	history := History{
		{1, Labeled, "a", "Go", at(10)}, {2, Unlabeled, "a", "Go", at(20)}, {3, Labeled, "a", "Go", at(30)}, {4, Labeled, "b", "Go", at(11)},
	}
	for second, want := range map[int64]int64{11: 1, 20: 3, 29: 3} {
		if event, _ := history.Behind(Hint{Label: "go", Sender: User{Login: "a"}, UpdatedAt: at(second)}); event.ID != want {
			t.Errorf("at %d: got event %d, want %d", second, event.ID, want)
		}
	}
}

func start(t *testing.T) (*githubtest.Server, *githubtest.Repo, func() *Client) {
	t.Helper()
	server, err := githubtest.Start(githubtest.Options{Dir: t.TempDir(), OpenAPI: need.OptionalShared(t, "reference/github/openapi.json")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Close()
		for _, violation := range server.Violations() {
			t.Error(violation)
		}
	})
	repo, repoErr := server.NewRepo("acme/shop", map[string]string{"a": "a"})
	app, err := NewApp(server.URL, server.AppID, server.PrivateKey)
	if err := errors.Join(repoErr, err); err != nil {
		t.Fatal(err)
	}
	return server, repo, func() *Client {
		return app.Client(Repo{Installation: server.InstallationID, ID: repo.ID, FullName: "acme/shop"})
	}
}

func TestFailuresAreSortedByWhatToDoNext(t *testing.T) {
	server, _, client := start(t)
	reset := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	for _, tc := range []struct {
		name    string
		fault   githubtest.Fault
		wait    time.Duration
		refused bool
	}{
		{"429 while getting a token", githubtest.Fault{Status: 429, Header: http.Header{"Retry-After": {"120"}}}, 2 * time.Minute, false},
		{"an outage", githubtest.Fault{Operation: "repos/get", Status: 502}, 0, false},
		{"a missing permission", githubtest.Fault{Operation: "repos/get", Status: 403}, 0, true},
		{"429 without headers", githubtest.Fault{Operation: "repos/get", Status: 429}, time.Minute, false},
		{"a secondary limit", githubtest.Fault{Operation: "repos/get", Status: 403, Message: "You have exceeded a secondary rate limit"}, time.Minute, false},
		{"the hour's quota", githubtest.Fault{Operation: "repos/get", Status: 403, Header: http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {reset}}}, time.Hour, false},
	} {
		tc.fault.Times = 1
		server.Fail(tc.fault)
		_, err := client().DefaultBranch(t.Context())
		var wait time.Duration
		if limit, ok := errors.AsType[*RateLimitError](err); ok {
			wait = limit.Wait.Round(time.Minute)
		}
		if _, refused := errors.AsType[*RefusedError](err); err == nil || wait != tc.wait || refused != tc.refused {
			t.Errorf("%s: got %v", tc.name, err)
		}
	}
}

func TestATokenThatDiedEarlyIsReplaced(t *testing.T) {
	server, _, client := start(t)
	for i, fails := range []bool{false, true, false} {
		if _, err := client().DefaultBranch(t.Context()); (err != nil) != fails {
			t.Errorf("call %d: %v", i+1, err)
		}
		if i == 0 {
			server.ExpireTokens()
		}
	}
}

func TestOddLabelsAndLongListsWorkAfterARename(t *testing.T) {
	_, repo, client := start(t)
	const label = "a/b #1?"
	issue := repo.OpenIssue("author", "t", "b", label)
	for range 101 {
		issue.Comment("author", "hello")
	}
	repo.Rename("acme/store")
	comments, err := client().Comments(t.Context(), issue.Number)
	if err := errors.Join(err, client().RemoveLabel(t.Context(), issue.Number, label)); err != nil || len(comments) != 101 || len(issue.Labels()) != 0 {
		t.Errorf("got %d comments, labels %q, error %v", len(comments), issue.Labels(), err)
	}
}
