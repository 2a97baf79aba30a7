// Package github is all that knows GitHub, in our own small types.
package github

import (
	"context"
	"crypto/rsa"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gh "github.com/google/go-github/v66/github"
)

// requestTimeout leaves room to upload the largest blob.
const requestTimeout = 90 * time.Second

// Repo identifies a repository that the App is installed on.
type Repo struct {
	Installation int64
	ID           int64
	// FullName may be out of date, in which case GitHub redirects.
	FullName string
}

// App speaks to GitHub as one GitHub App.
type App struct {
	id  int64
	key *rsa.PrivateKey
	web *url.URL
	api *url.URL

	mu     sync.Mutex
	tokens map[Repo]*ghinstallation.Transport
}

// NewApp checks its arguments but makes no request.
func NewApp(webURL string, id int64, privateKey []byte) (*App, error) {
	web, err := url.Parse(webURL)
	if err != nil || web.Host == "" || (web.Scheme != "https" && web.Scheme != "http") {
		return nil, fmt.Errorf("%q is not a GitHub address such as https://github.com", webURL)
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM(privateKey)
	if err != nil {
		return nil, fmt.Errorf("reading the App's private key: %w; use the .pem file that GitHub generated", err)
	}
	web = &url.URL{Scheme: web.Scheme, Host: strings.ToLower(web.Host)}
	return &App{id: id, key: key, web: web, api: apiURL(web), tokens: map[Repo]*ghinstallation.Transport{}}, nil
}

func apiURL(web *url.URL) *url.URL {
	if web.Host == "github.com" || strings.HasSuffix(web.Host, ".ghe.com") {
		return &url.URL{Scheme: web.Scheme, Host: "api." + web.Host, Path: "/"}
	}
	return &url.URL{Scheme: web.Scheme, Host: web.Host, Path: "/api/v3/"}
}

// Client calls GitHub about one repository, with a token that reaches no other.
type Client struct {
	app         *App
	repo        Repo
	owner, name string
	api         *gh.Client
}

// Client returns a client for repo. Tokens are shared between clients until they expire.
func (a *App) Client(repo Repo) *Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.tokens[repo] == nil {
		a.tokens[repo] = a.transport(repo, nil)
	}
	api := gh.NewClient(&http.Client{Transport: a.tokens[repo], Timeout: requestTimeout, CheckRedirect: checkRedirect})
	api.BaseURL, api.UserAgent = a.api, "nextact"
	owner, name, _ := strings.Cut(repo.FullName, "/")
	return &Client{app: a, repo: repo, owner: owner, name: name, api: api}
}

// transport gets an AppsTransport of its own, as sharing one is a data race.
func (a *App) transport(repo Repo, permissions *gh.InstallationPermissions) *ghinstallation.Transport {
	apps := ghinstallation.NewAppsTransportFromPrivateKey(http.DefaultTransport, a.id, a.key)
	apps.BaseURL = a.api.String()
	transport := ghinstallation.NewFromAppsTransport(apps, repo.Installation)
	transport.InstallationTokenOptions = &gh.InstallationTokenOptions{RepositoryIDs: []int64{repo.ID}, Permissions: permissions}
	return transport
}

func (a *App) forgetToken(repo Repo) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.tokens, repo)
}

// checkRedirect keeps the token from other hosts, and a write from turning into a read that succeeds.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if first := via[0]; len(via) > 5 || next.URL.Host != first.URL.Host || next.Method != first.Method {
		return &RefusedError{Status: next.Response.StatusCode, Message: "it has moved, to where it is not safe to follow"}
	}
	return nil
}

// ReadAccess returns the repository's git address and a new token that can only read its contents.
func (c *Client) ReadAccess(ctx context.Context) (cloneURL, token string, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	token, err = c.app.transport(c.repo, &gh.InstallationPermissions{Contents: new("read")}).Token(ctx)
	return c.app.web.JoinPath(c.repo.FullName + ".git").String(), token, c.failed("getting a read-only token", err)
}

// all follows a listing to its last page.
func all[T any](list func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var items []T
	for options := (gh.ListOptions{PerPage: 100}); ; {
		page, response, err := list(options)
		if err != nil {
			return nil, err
		}
		items = append(items, page...)
		if options.Page = response.NextPage; options.Page == 0 {
			return items, nil
		}
	}
}
