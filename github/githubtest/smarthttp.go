package githubtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	opFetch = "git/fetch"
	opPush  = "git/push"
)

func isGit(operation string) bool { return operation == opFetch || operation == opPush }

func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	operation := opFetch
	if strings.HasSuffix(r.URL.Path, "/git-receive-pack") || r.URL.Query().Get("service") == "git-receive-pack" {
		operation = opPush
	}
	s.serve(w, r, operation, handleGit)
}

func handleGit(s *Server, c *call) (*reply, error) {
	if err := s.authorizeGit(c); err != nil {
		return gitRefusal(asAPIError(err)), nil
	}
	answer := &reply{header: http.Header{}}
	run := func(map[string]string) error { return runHTTPBackend(c, answer) }
	if c.operation == opPush {
		return answer, c.repo.moveRefs(BotLogin, run)
	}
	return answer, run(nil)
}

func (s *Server) authorizeGit(c *call) error {
	user, secret, _ := c.BasicAuth()
	if user != "x-access-token" {
		secret = ""
	}
	// A former name keeps working, with no redirect.
	name := c.PathValue("owner") + "/" + strings.TrimSuffix(c.PathValue("repo"), ".git")
	if err := s.admit(c, secret, s.repoNames[strings.ToLower(name)]); err != nil {
		return err
	}
	pushing := c.operation == opPush
	needed := access{"contents", "read"}
	if pushing {
		needed.level = "write"
	}
	if !s.allows(c.token, needed) {
		// GitHub says "Write" even when refusing a fetch.
		return refuse(http.StatusForbidden, "Write access to repository not granted.")
	}
	if pushing && c.repo.archived {
		return errArchived
	}
	return nil
}

// gitRefusal is plain text, the only kind of message that git shows its user.
func gitRefusal(refusal *apiError) *reply {
	answer := newReply(refusal.status, "text/plain; charset=utf-8", []byte(refusal.message+"\n"))
	if refusal.status == http.StatusUnauthorized {
		answer.header.Set("WWW-Authenticate", `Basic realm="GitHub"`)
	}
	return answer
}

func runHTTPBackend(c *call, w http.ResponseWriter) error {
	program, err := exec.LookPath("git")
	if err != nil {
		return fmt.Errorf("serving git: %w", err)
	}
	service := strings.TrimPrefix(c.URL.Path, "/"+c.PathValue("owner")+"/"+c.PathValue("repo"))
	backend := &cgi.Handler{
		Path: program,
		Args: []string{"http-backend"},
		Dir:  c.repo.GitDir,
		Env: append(gitEnv(),
			"GIT_PROJECT_ROOT="+filepath.Dir(c.repo.GitDir),
			"PATH_INFO=/"+filepath.Base(c.repo.GitDir)+service,
			"GIT_HTTP_EXPORT_ALL=1",
			"REMOTE_USER="+BotLogin, // the backend takes pushes only from a known user
		),
		Stderr: io.Discard, // the client is told of errors in the reply
	}
	// CGI cannot take the chunked body that git sends with a large push.
	backend.ServeHTTP(w, c.withBody(c.body))
	return nil
}
