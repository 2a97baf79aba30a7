package scenario

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"nextact/app/protocol"
	"nextact/github/githubtest"
	"nextact/pipeline/job"
)

func TestWritesThatFailBeforeOrAfterTheyApplyHappenOnce(t *testing.T) {
	for _, applied := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			s := newStory(t).withAgent(pauses + succeeds).withPauses()
			s.runner(Runner{})
			fail := func(operations ...string) {
				for _, operation := range operations {
					s.GitHub.Fail(githubtest.Fault{Operation: operation, Status: http.StatusBadGateway, Times: 1, AfterApplying: applied})
				}
			}
			fail("issues/create-comment", "git/fetch")
			issue := s.request()
			agent := s.paused()
			s.awaitSQL("EXISTS (SELECT FROM receipts WHERE name = 'status text')")
			// A stranger's copy of a marker must not pass for our comment.
			status := issue.Comments()[0].Body
			issue.Comment("stranger", strings.Replace(status, "nextact:status", "nextact:ending", 1))
			fail("git/create-ref", "pulls/create", "issues/create-comment")
			agent.resume()

			s.wantEnding(issue, "`verified`")
			s.await(s.Server, "a run ended")
			s.wantOnePull()
			s.wantAgentCalls(1)
			if comments := issue.Comments(); len(comments) != 3 {
				t.Errorf("the issue has the comments %+v", comments)
			}
		})
	}
}

func TestADoubtfulRefusalAfterAnOutageLosesNothing(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	s.runner(Runner{})
	s.GitHub.Fail(githubtest.Fault{Operation: "git/create-tree", Status: http.StatusBadGateway, Times: 5})
	s.GitHub.Fail(githubtest.Fault{Operation: "git/create-tree", Status: http.StatusForbidden, Times: 1})
	s.wantEnding(s.request(), "`verified`")
}

func TestPublishingGoesOnFromWhereARateLimitStoppedIt(t *testing.T) {
	s := newStory(t).withAgent(succeeds + `; for n in 1 2 3; do printf "\377$n" >$n.png; done`)
	s.runner(Runner{})
	s.GitHub.Fail(githubtest.Fault{Operation: "git/create-tree", Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}, Times: 1})
	s.wantEnding(s.request(), "`verified`")
	uploads := slices.DeleteFunc(s.GitHub.Requests(), func(r githubtest.Request) bool { return r.Operation != "git/create-blob" })
	if len(uploads) != 3 {
		t.Errorf("three files took %d uploads", len(uploads))
	}
}

func TestAPullRequestThatShowsUpLateIsFound(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	s.runner(Runner{})
	s.GitHub.Fail(githubtest.Fault{
		Operation: "pulls/create", Status: http.StatusUnprocessableEntity, Message: "A pull request already exists for acme:x.", Times: 1, AfterApplying: true,
	})
	s.wantEnding(s.request(), "`verified`")
	s.wantOnePull()
}

func TestARequestWhoseWithdrawalWasNeverDeliveredIsNotPublished(t *testing.T) {
	s := newStory(t).withAgent(pauses + succeeds).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	s.GitHub.HoldDeliveries()
	issue.Close(author)
	agent.resume()
	s.wantEnding(issue, "`cancelled`", "issue_closed")
	s.wantNothingPushed()
}

func TestABranchNamedNextactDoesNotBlockOurs(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	s.git("branch", "nextact", "main")
	s.runner(Runner{})
	s.wantEnding(s.request(), "`verified`")
	s.wantIn(s.wantOnePull().Head, "nextact-issue-1-")
}

func TestARefusedPullRequestIsTheAdmins(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	s.GitHub.SetPermissions(map[string]string{"metadata": "read", "contents": "read", "issues": "write"})
	s.runner(Runner{})
	s.wantEnding(s.request(), "`publish_refused`", "@admin", "Resource not accessible by integration", "contents=write")
	s.wantNothingPushed()
}

func TestAPlanWithoutDraftsGetsAnOrdinaryPullRequestOnTheCommitThatWasVerified(t *testing.T) {
	s := newStory(t).withAgent(pauses + succeeds).withPauses()
	s.repo.RefuseDrafts()
	s.runner(Runner{})
	issue, start := s.request(), s.git("rev-parse", "main")
	agent := s.paused()
	_, err := s.repo.Push("main", map[string]string{"later.txt": "later"})
	s.must(err)
	s.repo.Rename("acme/store")
	agent.resume()

	s.wantEnding(issue, "`verified`")
	if pull := s.wantOnePull(); pull.Draft || s.git("rev-parse", pull.Commit+"^") != start {
		t.Errorf("the pull request is %+v", pull)
	}
}

// call plays a runner. It returns the status and the answer, and decodes a good answer into out.
func (s *story) call(credential, path string, in, out any) string {
	s.t.Helper()
	body, err := json.Marshal(in)
	s.must(err)
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.URL+protocol.Prefix+path, bytes.NewReader(body))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+credential)
	answer := s.do(request)
	if out != nil {
		s.must(json.Unmarshal([]byte(strings.TrimPrefix(answer, "200 ")), out))
	}
	return answer
}

func (s *story) register(name string) string {
	var granted protocol.Credential
	s.call("", protocol.RegisterPath, protocol.Registration{Token: strings.TrimSpace(s.admin("runner", "token")), Name: name}, &granted)
	return granted.Credential
}

func TestTheServerPublishesNothingOnARunnersWordAlone(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	credential, other := s.register("faulty"), s.register("other")
	start := s.git("rev-parse", "main")
	for reason, path := range map[string]string{"`protected_path`": "agent", "`tree_mismatch`": "app.txt"} {
		issue := s.request()
		var a protocol.Assignment
		s.call(credential, protocol.ClaimPath, nil, &a)
		outcome := job.Ending(job.Cause{}, job.Spending{})
		finish := a.LeasePath() + protocol.FinishPath
		s.wantIn(s.call(credential, finish, outcome, nil), "400")

		outcome.Change = &job.Change{
			Parents: []job.Commit{job.Commit(start)}, From: job.Hash(s.git("rev-parse", "main^{tree}")), Tree: job.Hash(start),
			Entries: []job.Entry{{Path: path, Mode: job.Regular, Content: []byte("not what was verified")}},
		}
		s.wantIn(s.call("", finish, outcome, nil), "401")
		s.wantIn(s.call(other, finish, outcome, nil), "409")
		s.wantIn(s.call(other, a.LeasePath()+protocol.SourcePath, nil, nil), "409")
		s.wantIn(s.call(credential, finish, outcome, nil), "200")
		s.wantEnding(issue, reason)
		s.wantNothingPushed()
	}
}
