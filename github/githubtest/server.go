// Package githubtest is a stand-in for GitHub, for tests and the demo.
//
// A [Server] is shaped like Enterprise Server: REST under /api/v3 and git at
// /{owner}/{repo}.git, both backed by real bare repositories. It knows one App
// with one installation, which covers every repository. The code under test
// plays the App over HTTP; the test plays the people, through the methods of
// [Repo] and [Issue].
//
// Everything is safe for concurrent use, and getters return copies. One mutex
// guards all state: exported methods and [Server.serve] take it, and the
// unexported code they call relies on it being held.
package githubtest

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// BotLogin is the account that the App acts as.
const BotLogin = appSlug + "[bot]"

const appSlug = "nextact"

// Options configures a Server.
type Options struct {
	// Dir holds the repositories. It is created if missing and never removed.
	Dir string
	// OpenAPI is the path of GitHub's OpenAPI description, against which all
	// REST traffic is checked: see [Server.Violations]. Empty means no checks.
	OpenAPI string
}

// Server is a running stand-in. Its exported fields are read-only.
type Server struct {
	// URL is the web and git root, without a trailing slash.
	URL                   string
	AppID, InstallationID int64
	// PrivateKey is the App's key as PEM. All servers of a process share it.
	PrivateKey    []byte
	WebhookSecret string

	dir         string
	publicKey   *rsa.PublicKey
	description *description // nil without validation
	stop        context.CancelFunc
	background  sync.WaitGroup

	mu          sync.Mutex
	changed     chan struct{} // closed and replaced on every change
	clockOffset time.Duration
	lastID      int64
	accountIDs  map[string]int64 // by lower-case login
	repos       []*Repo
	repoNames   map[string]*Repo // by lower-case full name, former ones included
	grant       permissions
	suspended   bool
	tokens      []*issuedToken
	faults      []*Fault
	requests    []Request
	violations  []string
	outbox      outbox
}

// appKey is made once because generating it would dominate a short test.
var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) {
	return rsa.GenerateKey(rand.Reader, 2048)
})

// Start serves an empty GitHub on a free loopback port.
func Start(opts Options) (*Server, error) {
	if opts.Dir == "" {
		return nil, errors.New("starting the stand-in GitHub: Options.Dir must name a directory for the repositories")
	}
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, fmt.Errorf("locating the repository directory: %w", err)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, fmt.Errorf("creating the repository directory: %w", err)
	}
	key, err := appKey()
	if err != nil {
		return nil, fmt.Errorf("generating the App's key: %w", err)
	}
	s := &Server{
		AppID:          4242,
		InstallationID: 7171,
		PrivateKey:     pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		WebhookSecret:  rand.Text(),
		dir:            dir,
		publicKey:      &key.PublicKey,
		changed:        make(chan struct{}),
		// Far from any issue number, so that mixing the two up fails.
		lastID:     100_000,
		accountIDs: map[string]int64{},
		repoNames:  map[string]*Repo{},
		grant:      permissions{"metadata": "read", "contents": "write", "issues": "write", "pull_requests": "write"},
	}
	if opts.OpenAPI != "" {
		if s.description, err = loadDescription(opts.OpenAPI); err != nil {
			return nil, err
		}
	}
	if err := s.listen(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) listen() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("listening on loopback: %w", err)
	}
	s.URL = "http://" + listener.Addr().String()

	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	web := &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	s.background.Go(func() { s.deliverUntilDone(ctx) })
	s.background.Go(func() { _ = web.Serve(listener) }) // returns only once closed
	s.background.Go(func() {
		<-ctx.Done()
		_ = web.Close() // nobody can act on a listener that fails to close
	})
	return nil
}

// Close stops serving and abandons undelivered webhooks. It may be repeated.
func (s *Server) Close() {
	s.stop()
	s.background.Wait()
	// Taking the lock waits for a request whose git is still writing to Dir.
	s.update(func() {})
}

// Wait blocks until done returns true or ctx ends. It calls done at once and
// after every change of state, served request and finished delivery, with no
// lock held.
func (s *Server) Wait(ctx context.Context, done func() bool) error {
	for {
		// Taken before done runs, so that a change during done is not missed.
		changed := read(s, func() chan struct{} { return s.changed })
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("waiting on the stand-in GitHub: %w", context.Cause(ctx))
		}
	}
}

// AdvanceClock moves the time that stamps issues, comments, events and
// commits. JWTs and tokens stay on the wall clock, as their clients do.
func (s *Server) AdvanceClock(d time.Duration) {
	s.update(func() { s.clockOffset += d })
}

// update runs change under the lock and then wakes every Wait.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// read runs get under the lock.
func read[T any](s *Server, get func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return get()
}

// now has GitHub's resolution of one second.
func (s *Server) now() time.Time {
	return time.Now().Add(s.clockOffset).UTC().Truncate(time.Second)
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}
