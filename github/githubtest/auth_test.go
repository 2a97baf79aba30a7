package githubtest_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
)

func (w *world) appJWT(issuer any, life time.Duration) string {
	claims := jwt.MapClaims{"iss": issuer, "iat": time.Now().Add(-time.Minute).Unix(), "exp": time.Now().Add(life).Unix()}
	key := must(jwt.ParseRSAPrivateKeyFromPEM(w.PrivateKey))
	return must(jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key))
}

func (w *world) mint(credential, body string) rawReply {
	return w.raw(credential, "POST", fmt.Sprintf("/app/installations/%d/access_tokens", w.InstallationID), body)
}

func TestMinting(t *testing.T) {
	w := newWorld(t)
	good := w.appJWT(w.AppID, time.Minute)
	symmetric := must(jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"iss": w.AppID}).SignedString(w.PrivateKey))
	for _, tc := range []struct {
		name, jwt, body string
		status          int
		text            string
	}{
		{"a JWT may live ten minutes", w.appJWT(w.AppID, 10*time.Minute), "", 201, "ghs_"},
		{"but no longer", w.appJWT(w.AppID, 15*time.Minute), "", 401, "too far in the future"},
		{"an expired JWT names the claim", w.appJWT(w.AppID, -time.Second), "", 401, "'exp'"},
		{"another App is refused", w.appJWT("1", time.Minute), "", 401, "could not be decoded"},
		{"only RS256 will do", symmetric, "", 401, "could not be decoded"},
		{"a token is no JWT", w.token(nil), "", 401, "could not be decoded"},
		{"the grant is the limit", good, `{"permissions":{"workflows":"write"}}`, 422, "not granted"},
		{"a repository must exist", good, `{"repositories":["other"]}`, 422, "does not exist"},
		{"a repository can be named", good, `{"repositories":["widgets"]}`, 201, `"selected"`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := w.mint(tc.jwt, tc.body)
			equal(t, "status", got.status, tc.status)
			contains(t, got.body, tc.text)
		})
	}
	equal(t, "status for another installation", w.raw(good, "POST", "/app/installations/1/access_tokens", "").status, 404)
}

func TestNarrowedTokenReachesOnlyWhatItAskedFor(t *testing.T) {
	w := newWorld(t)
	must(w.NewRepo("acme/other", nil))
	w.repo.OpenIssue("maya", "Crash", "")
	narrowing := contentsOnly("read")
	narrowing.RepositoryIDs = []int64{w.repo.ID}
	w.api = w.client(narrowing)

	check(w.getRepo())
	refused(t, errOf(w.api.Repositories.Get(w.ctx, owner, "other")), 404, "Not Found")
	header := refused(t, errOf(w.comment("hi")), 403, "Resource not accessible by integration")
	equal(t, "accepted", header.Get("X-Accepted-GitHub-Permissions"), "issues=write; pull_requests=write")

	value := w.Tokens()[0].Value
	equal(t, "tokens", w.Tokens(), []githubtest.Token{{Value: value, Permissions: map[string]string{"contents": "read"}, RepositoryIDs: []int64{w.repo.ID}}})
	if !regexp.MustCompile(`^ghs_\d+_[\w-]+\.[\w-]{300,}\.[\w-]+$`).MatchString(value) {
		t.Errorf("token %q is not in the long format", value)
	}
}

func TestLosingAccess(t *testing.T) {
	for _, tc := range []struct {
		name   string
		lose   func(*world)
		status int
		text   string
	}{
		{"the token expires", (*world).ExpireTokens, 401, "Bad credentials"},
		{"the installation is suspended", (*world).Suspend, 403, "suspended"},
		{"the grant shrinks", func(w *world) { w.SetPermissions(map[string]string{"issues": "read"}) }, 403, "not accessible"},
		{"the repository is archived", func(w *world) { w.repo.Archive() }, 403, "archived"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w := newWorld(t)
			w.repo.OpenIssue("maya", "Crash", "")
			ok(w.comment("before"))
			tc.lose(w)
			refused(t, errOf(w.comment("after")), tc.status, tc.text)
		})
	}
}

func TestSuspensionStopsMinting(t *testing.T) {
	w := newWorld(t)
	w.Suspend()
	equal(t, "status", w.mint(w.appJWT(w.AppID, time.Minute), "").status, 403)
}

func TestHeadersAreChecked(t *testing.T) {
	w := newWorld(t)
	token := w.token(nil)
	equal(t, "without User-Agent", w.raw(token, "GET", "/repos/acme/widgets", "", "User-Agent", "").status, 403)
	equal(t, "unknown version", w.raw(token, "GET", "/repos/acme/widgets", "", "X-GitHub-Api-Version", "1999-01-01").status, 400)
}

func TestCollaboratorPermission(t *testing.T) {
	w := newWorld(t)
	permission := func(login string) string {
		level := ok(w.api.Repositories.GetPermissionLevel(w.ctx, owner, name, login))
		return level.GetPermission() + " as " + level.GetRoleName()
	}
	w.repo.Grant("Tess", githubtest.Triage)
	w.repo.Grant("max", githubtest.Maintain)
	equal(t, "triage", permission("tess"), "read as triage")
	equal(t, "maintain", permission("max"), "write as maintain")
	equal(t, "stranger", permission("sam"), "none as ")
	w.repo.MakePublic()
	equal(t, "stranger in public", permission("sam"), "read as read")
}

func TestRenameRedirectsUntilTheNameIsReused(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.OpenIssue("maya", "Crash", "")
	w.repo.Rename("acme/gadgets")
	token := w.token(nil)

	moved := w.raw(token, "GET", "/repos/acme/widgets/issues/1/events?page=2", "")
	equal(t, "status of a read", moved.status, http.StatusMovedPermanently)
	equal(t, "location", moved.header.Get("Location"), fmt.Sprintf("%s/api/v3/repositories/%d/issues/1/events?page=2", w.URL, w.repo.ID))
	equal(t, "status of a write", w.raw(token, "POST", "/repos/acme/widgets/issues/1/comments", `{"body":"x"}`).status, http.StatusTemporaryRedirect)
	ok(w.comment("followed"))
	equal(t, "comments", len(issue.Comments()), 1)

	get := func() *github.Repository { return ok(w.api.Repositories.Get(w.ctx, owner, name)) }
	equal(t, "name", get().GetFullName(), w.repo.FullName())
	reused := must(w.NewRepo("acme/widgets", nil))
	equal(t, "id", get().GetID(), reused.ID)
}
