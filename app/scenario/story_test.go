package scenario

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"nextact/github/githubtest"
	"nextact/internal/need"
	"nextact/pipeline/config"
	"nextact/pipeline/process"
	"nextact/storage/storagetest"
)

// binary is nextact, built with the race detector if these tests were.
var binary string

func TestMain(m *testing.M) {
	os.Exit(func() int {
		dir, err := os.MkdirTemp("", "nextact-binary-")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "nextact")
		info, _ := debug.ReadBuildInfo()
		race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
		if output, err := exec.Command("go", "build", fmt.Sprint("-race=", race), "-o", binary, "nextact/cmd/nextact").CombinedOutput(); err != nil {
			panic(string(output))
		}
		return storagetest.Run(m)
	}())
}

const (
	author     = "author"
	maintainer = "maintainer"

	criteria = "## Acceptance criteria\n\n- app.txt says new.\n"
	// privateDatabase, as a setting, has the server start its own Postgres.
	privateDatabase = "NEXTACT_DATABASE_URL="
	// patience only keeps a broken story from hanging.
	patience = 2 * time.Minute
)

// story is a world in which whatever goes wrong fails the test.
type story struct {
	*World
	t        testing.TB
	ctx      context.Context
	database string
	// notes is $NOTES, a folder through which scripts talk to the test.
	notes string
	repo  *githubtest.Repo
	// read counts the endings of each issue that the test has looked at.
	read map[*githubtest.Issue]int
}

func newStory(t testing.TB, settings ...string) *story {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	s := &story{t: t, ctx: ctx, database: storagetest.URL(t), notes: t.TempDir(), read: map[*githubtest.Issue]int{}}
	var err error
	s.World, err = Start(ctx, Options{
		Dir: t.TempDir(), Binary: binary, OpenAPI: need.OptionalShared(t, "reference/github/openapi.json"),
		Settings: append([]string{"NEXTACT_DATABASE_URL=" + s.database, "NEXTACT_ADMIN=admin"}, settings...),
		Env: process.Env{
			"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(),
			"NOTES=" + s.notes, "NEXTACT_ENV=NOTES", "GORACE=atexit_sleep_ms=0",
		},
	})
	t.Cleanup(s.end)
	s.must(err)
	return s
}

func (s *story) end() {
	output := s.Close()
	for issue, read := range s.read {
		if unread := Endings(issue)[read:]; len(unread) > 0 {
			s.t.Errorf("issue #%d has an ending that the story did not expect:\n%s", issue.Number, unread[0].Body)
		}
	}
	for _, violation := range s.GitHub.Violations() {
		s.t.Error(violation)
	}
	if strings.Contains(output, "DATA RACE") || strings.Contains(output, "panic") {
		s.t.Error("a process raced or panicked")
	}
	if s.t.Failed() {
		s.t.Log(output)
	}
}

func (s *story) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// withFiles creates the story's repository.
func (s *story) withFiles(files map[string]string) *story {
	var err error
	s.repo, err = s.GitHub.NewRepo("acme/shop", files)
	s.must(err)
	s.repo.Grant(maintainer, githubtest.Write)
	return s
}

// withAgent creates a repository whose agent is a script and whose one phase wants "new" in app.txt.
func (s *story) withAgent(script string, settings ...string) *story {
	return s.withFiles(map[string]string{
		"app.txt": "old\n", "lib/a.txt": "a\n", "gone.txt": "gone\n",
		"agent": "#!/bin/bash\ncat >$NOTES/prompt\necho >>$NOTES/calls\n" + script + "\n",
		config.Path: "agent: {use: command, command: ./agent}\nphases: [{name: test, run: 'cat app.txt; grep -q new app.txt'}]\n" +
			strings.Join(settings, "\n"),
	})
}

const succeeds = "echo new >app.txt"

func (s *story) runner(r Runner) *Program {
	s.t.Helper()
	if r.Name == "" {
		r.Name = "runner"
	}
	program, err := s.StartRunner(s.ctx, r)
	s.must(err)
	return program
}

func (s *story) issue(title, body string, labels ...string) *githubtest.Issue {
	issue := s.repo.OpenIssue(author, title, body, labels...)
	s.read[issue] = 0
	return issue
}

// request opens a well-formed issue and labels it.
func (s *story) request() *githubtest.Issue {
	issue := s.issue("Say new", criteria)
	issue.Label(maintainer, "nextact")
	return issue
}

// wantEnding waits for the issue's next ending, which must contain the parts.
func (s *story) wantEnding(issue *githubtest.Issue, parts ...string) string {
	s.t.Helper()
	comment, err := s.Ending(s.ctx, issue, s.read[issue]+1)
	s.must(err)
	s.read[issue]++
	s.wantIn(comment, parts...)
	return comment
}

func (s *story) wantIn(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func (s *story) wantLabels(issue *githubtest.Issue, want ...string) {
	s.t.Helper()
	if got := issue.Labels(); !slices.Equal(got, want) {
		s.t.Errorf("the issue has the labels %q, want %q", got, want)
	}
}

func (s *story) wantOnePull() githubtest.Pull {
	s.t.Helper()
	pulls := s.repo.Pulls()
	if len(pulls) != 1 {
		s.t.Fatalf("there are %d pull requests", len(pulls))
	}
	return pulls[0]
}

func (s *story) wantNothingPushed() {
	s.t.Helper()
	if branches := s.git("for-each-ref", "--format=%(refname)"); branches != "refs/heads/main" {
		s.t.Errorf("the repository has the branches %q", branches)
	}
}

func (s *story) wantAgentCalls(want int) {
	s.t.Helper()
	calls, _ := os.ReadFile(filepath.Join(s.notes, "calls")) // absent if there were none
	if len(calls) != want {
		s.t.Errorf("the agent was called %d times, want %d", len(calls), want)
	}
}

func (s *story) git(args ...string) string {
	s.t.Helper()
	output, err := s.repo.Git(args...)
	s.must(err)
	return output
}

func (s *story) note(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.notes, name))
	s.must(err)
	return string(content)
}

func (s *story) admin(args ...string) string {
	s.t.Helper()
	output, err := s.Admin(s.ctx, args...)
	s.must(err)
	return output
}

func (s *story) await(program *Program, pattern string) {
	s.t.Helper()
	_, err := program.Await(s.ctx, pattern)
	s.must(err)
}

// awaitComment waits until any comment on the issue contains text.
func (s *story) awaitComment(issue *githubtest.Issue, text string) {
	s.t.Helper()
	s.must(s.GitHub.Wait(s.ctx, func() bool {
		return slices.ContainsFunc(issue.Comments(), func(c githubtest.Comment) bool { return strings.Contains(c.Body, text) })
	}))
}

// wantSQL checks the one value that a query of the server's database gives.
func (s *story) wantSQL(query, want string) {
	s.t.Helper()
	if got := s.sql(query); got != want {
		s.t.Errorf("%s\ngave %q, want %q", query, got, want)
	}
}

func (s *story) sql(query string) (value string) {
	s.t.Helper()
	conn := storagetest.Connect(s.t, s.database)
	defer conn.Close(s.ctx)
	s.must(conn.QueryRow(s.ctx, "SELECT coalesce(("+query+")::text, '')").Scan(&value))
	return value
}

// awaitSQL waits for a condition on the database, which has no signal to wait on.
func (s *story) awaitSQL(condition string) {
	s.t.Helper()
	for tick := time.Tick(20 * time.Millisecond); s.sql("SELECT "+condition) != "true"; {
		<-tick
	}
}

// settle waits until the server has looked at every delivery so far.
func (s *story) settle() {
	s.t.Helper()
	s.must(s.GitHub.Wait(s.ctx, func() bool {
		return !slices.ContainsFunc(s.GitHub.Deliveries(), func(d githubtest.Delivery) bool { return !d.Done })
	}))
	s.awaitSQL("NOT EXISTS (SELECT FROM river_job WHERE kind = 'admit' AND state <> 'completed')")
}
