package scenario

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"nextact/pipeline/config"
)

func TestAJobWaitsForARunnerWhoseTagsMatch(t *testing.T) {
	system := strings.Replace(runtime.GOOS, "darwin", "macOS", 1)
	s := newStory(t).withAgent(succeeds, "runner: [Xcode, "+system+"]")
	s.runner(Runner{Name: "plain"})
	issue := s.request()
	s.awaitComment(issue, "no runner with the tags `xcode`")

	s.runner(Runner{Name: "fitting", Tags: []string{"XCode", "spare"}})
	s.wantEnding(issue, "`verified`")
	s.wantSQL("SELECT name FROM runners JOIN runs ON runners.id = runner_id AND lease = 1", "fitting")
	s.wantIn(s.admin("runner", "list"), "plain", "spare,xcode")
}

func TestWithNoRunnerTheAdminActsNext(t *testing.T) {
	s := newStory(t, "NEXTACT_LEASE=1s", "NEXTACT_RUNNER_WAIT=1s").withAgent(succeeds)
	s.wantEnding(s.request(), "`no_runner`", "@admin", "within 1s")
}

func TestARunnerGetsOnlyAReadTokenAndItsChildrenGetNone(t *testing.T) {
	s := newStory(t).withAgent(succeeds + "; { env; cat .git/config; git remote -v; } >$NOTES/seen")
	s.runner(Runner{Env: []string{"GITHUB_TOKEN=of-the-runners-admin"}})
	s.wantEnding(s.request(), "`verified`")

	tokens := s.GitHub.Tokens()
	if len(tokens) != 2 || !maps.Equal(tokens[1].Permissions, map[string]string{"contents": "read"}) || len(tokens[1].RepositoryIDs) != 1 {
		t.Errorf("the tokens are %+v", tokens)
	}
	for _, secret := range []string{"ghs_", "nxr_", "of-the-runners-admin", "extraHeader"} {
		if strings.Contains(s.note("seen"), secret) {
			t.Errorf("the agent saw %s", secret)
		}
	}
	identity, err := os.Stat(filepath.Join(s.RunnerDir("runner"), "runner.json"))
	if err != nil || identity.Mode().Perm() != 0o600 {
		t.Errorf("the credential's file is %v; error %v", identity, err)
	}
}

func TestLogsArriveWhileTheJobRuns(t *testing.T) {
	s := newStory(t).withAgent("echo thinking hard; " + pauses + succeeds).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	s.awaitSQL("EXISTS (SELECT FROM events WHERE log = E'thinking hard\\n')")
	agent.resume()
	s.wantEnding(issue, "`verified`")
}

func TestARevokedRunnerStopsAndAnotherGetsItsJob(t *testing.T) {
	s := newStory(t, "NEXTACT_LEASE=3s").withAgent("if mkdir $NOTES/first; then " + pauses + "fi; " + succeeds).withPauses()
	revoked := s.runner(Runner{Name: "old"})
	issue := s.request()
	agent := s.paused()

	s.admin("runner", "revoke", "old")
	agent.wantGone()
	if exit := revoked.Wait(); exit != 12 {
		t.Errorf("the runner exited with %d", exit)
	}
	s.wantIn(revoked.Output(), "unknown or revoked; register this runner again")
	s.runner(Runner{Name: "old"})
	s.wantEnding(issue, "`verified`")
}

// withPausingPhase creates a repository whose phase pauses the first time that it runs.
func (s *story) withPausingPhase() *story {
	s.withPauses().withAgent(succeeds)
	_, err := s.repo.Push("main", map[string]string{
		config.Path: "agent: {use: command, command: ./agent}\nphases: [{name: test, run: 'if mkdir $NOTES/first; then " + pauses + "fi'}]",
	})
	s.must(err)
	return s
}

func TestWhenARunnerDiesAnotherVerifiesItsWorkWithoutTheAgent(t *testing.T) {
	s := newStory(t, "NEXTACT_LEASE=3s").withPausingPhase()
	dying := s.runner(Runner{Name: "dying"})
	issue := s.request()
	phase := s.paused()
	s.awaitSQL("EXISTS (SELECT FROM attempts)")
	dying.Signal(syscall.SIGKILL)
	dying.Wait()
	phase.resume()

	s.runner(Runner{Name: "next"})
	s.wantEnding(issue, "`verified`", "Attempts: 1")
	s.wantOnePull()
	s.wantAgentCalls(1)
}

func TestTheFirstSignalDrainsARunnerAndTheSecondHandsItsJobBack(t *testing.T) {
	for _, signals := range []int{1, 2} {
		t.Run("", func(t *testing.T) {
			s := newStory(t).withPausingPhase()
			stopping := s.runner(Runner{Name: "stopping"})
			issue := s.request()
			phase := s.paused()
			stopping.Signal(syscall.SIGTERM)
			s.await(stopping, "taking no more jobs")
			if signals == 1 {
				phase.resume()
			} else {
				stopping.Signal(syscall.SIGTERM)
				phase.wantGone()
				s.runner(Runner{Name: "next"})
			}
			if exit := stopping.Wait(); exit != 0 {
				t.Errorf("the runner exited with %d", exit)
			}
			s.wantEnding(issue, "`verified`")
			s.wantSQL("SELECT lease || ' leases, ' || losses || ' lost' FROM runs", strconv.Itoa(signals)+" leases, 0 lost")
		})
	}
}

func TestAServerRestartDoesNotDisturbAJob(t *testing.T) {
	s := newStory(t).withAgent(pauses + "echo said while the server was away; " + succeeds).withPauses()
	runner := s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	if exit := s.Server.Stop(); exit != 0 {
		t.Errorf("the server exited with %d", exit)
	}
	s.await(runner, "cannot reach the server")
	agent.resume()

	s.must(s.StartServer(s.ctx))
	s.wantEnding(issue, "`verified`")
	s.wantSQL("SELECT lease FROM runs", "1")
	s.wantIn(s.admin("runs", "log", "1"), "said while the server was away")
}
