package scenario

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"nextact/github/githubtest"
	"nextact/internal/need"
	"nextact/pipeline/agent/agenttest"
	"nextact/pipeline/config"
)

func TestOnlyTheTriggerLabelFromSomeoneWithWriteAccessStartsARun(t *testing.T) {
	s := newStory(t).withAgent(succeeds, "label: agent/go")
	s.repo.MakePublic()
	s.repo.Grant("triager", githubtest.Triage)
	s.repo.Grant("lead", githubtest.Maintain)
	_, err := s.repo.Push("feature", map[string]string{config.Path: "label: nextact"})
	s.must(err)

	s.issue("From a template", "", "agent/go")
	s.issue("By triage", "").Label("triager", "agent/go")
	s.issue("By an App", "").Label("helper[bot]", "agent/go")
	s.issue("Another branch's label", "").Label(maintainer, "nextact")
	closed := s.issue("Closed", "")
	closed.Close(author)
	closed.Label(maintainer, "agent/go")
	// A maintainer's other label does not vouch for the trigger that was already there.
	s.issue("Sorted", "", "agent/go").Label(maintainer, "bug")
	s.settle()
	s.wantSQL("SELECT count(*) FROM runs", "0")

	issue := s.issue("By a maintainer", "")
	issue.Label("lead", "Agent/Go")
	s.wantEnding(issue, "`no_criteria`")
	s.wantLabels(issue, "nextact:needs-author")
}

func TestTheRequestIsFrozenAsItsRequesterSawIt(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	s.repo.Grant("triager", githubtest.Triage)
	s.runner(Runner{})
	issue := s.issue("The first title", criteria)
	issue.Comment(maintainer, "Keep it short.<!-- NOT: unseen -->")
	issue.Comment("stranger", "NOT: from a stranger")
	issue.Comment("triager", "NOT: from triage")

	s.GitHub.HoldDeliveries()
	issue.Label(maintainer, "nextact")
	s.GitHub.AdvanceClock(time.Minute)
	issue.Edit(author, "NOT: a new title", criteria+"- NOT: slipped in\n")
	issue.Comment(maintainer, "NOT: too late")
	s.GitHub.ReleaseDeliveries(githubtest.Reversed)

	s.wantEnding(issue, "`verified`")
	prompt := s.note("prompt")
	s.wantIn(prompt, "The first title", "Keep it short.")
	if strings.Contains(prompt, "NOT:") {
		t.Errorf("the agent was told too much:\n%s", prompt)
	}
}

func TestRepeatedAndReplayedDeliveriesChangeNothing(t *testing.T) {
	s := newStory(t).withAgent(pauses + succeeds).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	repeat := func() {
		for _, delivery := range s.GitHub.Deliveries() {
			s.GitHub.Redeliver(delivery.GUID)
			s.post(delivery.Event, delivery.Body, nil) // the same payload under a new id
		}
		s.settle()
	}
	repeat()
	agent.resume()
	s.wantEnding(issue, "`verified`")

	// With the label back, only the timeline tells the old request from a new one.
	s.repo.Grant("triager", githubtest.Triage)
	issue.Label("triager", "nextact")
	repeat()
	s.wantSQL("SELECT count(*) FROM runs", "1")
	s.wantOnePull()
}

func TestOfLabelsThatArriveLateAndBackwardsOnlyTheStandingOneCounts(t *testing.T) {
	for _, order := range []githubtest.Order{githubtest.InOrder, githubtest.Reversed} {
		t.Run("", func(t *testing.T) {
			s := newStory(t).withAgent(succeeds)
			s.runner(Runner{})
			s.GitHub.HoldDeliveries()
			issue := s.request()
			issue.Unlabel(maintainer, "nextact")
			s.GitHub.AdvanceClock(time.Minute)
			issue.Edit(maintainer, "The second title", criteria)
			issue.Label(maintainer, "nextact")
			s.GitHub.ReleaseDeliveries(order)

			s.wantEnding(issue, "`verified`")
			s.settle()
			s.wantIn(s.wantOnePull().Title, "The second title")
			s.wantSQL("SELECT count(*) FROM runs", "1")
		})
	}
}

func TestWithdrawingARequestStopsItsProcesses(t *testing.T) {
	for reason, withdraw := range map[string]func(*githubtest.Issue){
		"label_removed": func(issue *githubtest.Issue) { issue.Unlabel(maintainer, "nextact") },
		"issue_closed":  func(issue *githubtest.Issue) { issue.Close(author) },
	} {
		t.Run(reason, func(t *testing.T) {
			s := newStory(t).withAgent(succeeds + "; exec 3>$NOTES/alive; sleep 600 & wait").withPauses()
			s.runner(Runner{})
			issue := s.request()
			agent := s.paused()
			s.awaitComment(issue, "Remove the `nextact` label to cancel")
			s.wantLabels(issue, "nextact", "nextact:running")

			withdraw(issue)
			agent.wantGone()
			s.wantEnding(issue, "`cancelled`", reason)
			s.wantLabels(issue, "nextact:cancelled")
			s.wantIn(issue.Comments()[0].Body, "has ended")
			s.wantNothingPushed()
		})
	}
}

func TestDeletingTheIssueEndsItsRun(t *testing.T) {
	s := newStory(t).withAgent(pauses).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	issue.Delete(maintainer)
	agent.wantGone()
	s.await(s.Server, `a run ended.* class=cancelled`)
}

func TestLabellingAgainDuringARunCancelsItAndStartsAnother(t *testing.T) {
	s := newStory(t).withAgent("if mkdir $NOTES/first; then " + pauses + "fi; " + succeeds).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()

	s.GitHub.HoldDeliveries()
	issue.Unlabel(maintainer, "nextact")
	issue.Label(maintainer, "nextact")
	s.GitHub.ReleaseDeliveries(githubtest.Reversed)

	agent.wantGone()
	s.wantEnding(issue, "`cancelled`")
	s.wantEnding(issue, "`verified`")
	s.wantLabels(issue, "nextact:needs-review")
	s.wantOnePull()
}

func TestCancellingStopsTheCommandThatRealClaudeCodeIsRunning(t *testing.T) {
	claude := need.Claude(t)
	s := newStory(t).withPauses().withFiles(map[string]string{config.Path: "phases: [{name: test, run: 'true'}]"})
	model := agenttest.Start(t, agenttest.Bash("exec 3>$NOTES/alive; tail -f /dev/null"))
	s.runner(Runner{Env: append(model.Env(), "PATH="+claude+":"+os.Getenv("PATH"))})
	issue := s.request()
	command := s.paused()
	issue.Unlabel(maintainer, "nextact")
	command.wantGone()
	s.wantEnding(issue, "`cancelled`")
}

func TestANewRequestWaitsForALaggingTimeline(t *testing.T) {
	s := newStory(t).withAgent("if mkdir $NOTES/first; then " + pauses + "fi; " + succeeds).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()

	// The delivery tells of a label that is added again a minute later, before the timeline has that.
	deliveries := s.GitHub.Deliveries()
	labelled := deliveries[slices.IndexFunc(deliveries, func(d githubtest.Delivery) bool { return d.Action == "labeled" })].Body
	later := `"updated_at":"` + time.Now().Add(time.Minute).UTC().Format(time.RFC3339) + `"`
	s.post("issues", regexp.MustCompile(`"updated_at": ?"[^"]*"`).ReplaceAll(labelled, []byte(later)), nil)
	s.await(s.Server, "timeline does not show")
	s.GitHub.HoldDeliveries()
	s.GitHub.AdvanceClock(time.Minute)
	issue.Unlabel(maintainer, "nextact")
	issue.Label(maintainer, "nextact")

	agent.wantGone()
	s.wantEnding(issue, "`cancelled`")
	s.wantEnding(issue, "`verified`")
}

func TestAnIssueWhoseTimelineHasMovedAwayIsClosed(t *testing.T) {
	s := newStory(t).withAgent(pauses).withPauses()
	s.runner(Runner{})
	issue := s.request()
	agent := s.paused()
	s.GitHub.Fail(githubtest.Fault{Operation: "issues/list-events", Status: http.StatusNotFound})
	s.GitHub.Fail(githubtest.Fault{Operation: "issues/create-comment", Status: http.StatusMovedPermanently, Header: http.Header{"Location": {"/api/v3/repositories/9/issues/1/comments"}}})
	issue.Label(maintainer, "any")
	agent.wantGone()
	s.await(s.Server, `a run ended.* reason=issue_closed`)
}
