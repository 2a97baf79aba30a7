package scenario

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nextact/internal/need"
	"nextact/pipeline/agent/agenttest"
	"nextact/pipeline/config"
)

func TestALabelBecomesASignedDraftOfTheVerifiedTree(t *testing.T) {
	s := newStory(t).withAgent(`
		[ $NEXTACT_ATTEMPT = 1 ] && { echo broken >app.txt; exit; }
		grep -qx broken $NOTES/prompt && echo new >app.txt
		rm -r gone.txt lib; echo "now a file" >lib; ln -s app.txt link; touch empty
		printf '\0\377' >binary; printf 'a\r\n' >'日本語 "name".txt'; echo true >tool; chmod +x tool`)
	s.runner(Runner{})
	issue := s.issue("Say new, and fix #77", criteria+"- It closes #78.\n")
	issue.Label(maintainer, "NextAct")

	comment := s.wantEnding(issue, "`verified`", "@maintainer")
	pull := s.wantOnePull()
	s.wantIn(comment, fmt.Sprintf("Review #%d", pull.Number))
	s.wantLabels(issue, "nextact:needs-review")
	if !pull.Draft || !pull.Signed || pull.Base != "main" || !strings.HasPrefix(pull.Body, fmt.Sprintf("Closes #%d\n", issue.Number)) {
		t.Errorf("the pull request is %+v", pull)
	}
	s.wantIn(pull.Body, "- app.txt says new.", "| `test` | `cat app.txt; grep -q new app.txt` | passed |", pull.Tree, "Attempts: 2", "Cost: $0.00")
	if published := pull.Title + pull.Body + s.git("log", "-1", pull.Commit); strings.Contains(published, "#77") || strings.Contains(published, "#78") {
		t.Errorf("a merge could close another issue:\n%s", published)
	}
	if changed := strings.Count(s.git("diff", "--no-renames", "--name-only", "main", pull.Commit), "\n") + 1; changed != 9 || s.git("rev-parse", pull.Commit+"^") != s.git("rev-parse", "main") {
		t.Errorf("the commit changes %d paths, or is not on main", changed)
	}

	s.await(s.Server, "a run ended")
	s.wantSQL("SELECT state || ' ' || class FROM runs", "ended verified")
	s.wantSQL("SELECT count(*) FROM attempts WHERE change IS NOT NULL", "2")
	s.wantSQL("SELECT array_agg(exit_code ORDER BY seq) FROM phases", "{1,0}")
	s.wantSQL("SELECT tree FROM phases WHERE exit_code = 0", pull.Tree)
	s.wantSQL("SELECT head_commit FROM pull_requests", pull.Commit)
	s.wantIn(s.admin("runs", "log", "1"), "--- attempt 1: test\nbroken\n", "--- attempt 2: test\nnew\n")
	s.wantIn(s.admin("runs"), "acme/shop#1")
}

func TestRealClaudeCodeMakesAFirstAttemptAndAFix(t *testing.T) {
	claude := need.Claude(t)
	s := newStory(t).withFiles(map[string]string{
		"total.sh":  "echo 0\n",
		config.Path: "agent: {models: {implement: claude-opus-5-6}}\nphases: [{name: test, run: 'got=$(sh <total.sh); echo \"total is $got\"; test $got = 42'}]\n",
	})
	model := agenttest.Start(t,
		agenttest.Write("total_test.txt", "42\n"), agenttest.Bash("echo 'echo 41' >total.sh; env"), agenttest.Say("Done."),
		agenttest.Bash("echo 'echo 42' >total.sh"), agenttest.Say("Fixed.\nNEXTACT-DIAGNOSIS: It was off by one."))
	s.runner(Runner{Env: append(model.Env(), "PATH="+claude+":"+os.Getenv("PATH"))})

	s.wantEnding(s.request(), "`verified`", "Attempts: 2", "It was off by one.")
	pull := s.wantOnePull()
	if got := s.git("show", pull.Commit+":total.sh", pull.Commit+":total_test.txt"); got != "echo 42\n42" {
		t.Errorf("the pull request has %q", got)
	}
	requests := model.Requests()
	s.wantIn(requests[0], "app.txt says new.", "Never weaken a test", `"model":"claude-opus-5-6"`)
	s.wantIn(requests[3], "total is 41", "toolu_0") // the raw log, in the same conversation

	// Each reply costs the same, and the CLI's second figure includes its first.
	s.wantSQL("SELECT array_agg(round(cost_usd::numeric, 3) ORDER BY number) FROM attempts", "{0.015,0.010}")
	log := s.admin("runs", "log", "1")
	s.wantIn(log, "ANTHROPIC_API_KEY=[redacted]")
	if strings.Contains(log, agenttest.Key) {
		t.Error("the key is in the log")
	}
}

func TestAnIssueWithoutCriteriaGoesBackToItsAuthorAndCanBeTriedAgain(t *testing.T) {
	s := newStory(t).withAgent(succeeds)
	issue := s.issue("Say new", "## Acceptance criteria\n\n<!-- list them -->\n", "bug")
	issue.Label(maintainer, "nextact")
	s.wantEnding(issue, "`input_insufficient`", "@author", "nothing under it", "adds the `nextact` label again")
	s.wantLabels(issue, "bug", "nextact:needs-author")
	if comments := issue.Comments(); len(comments) != 1 {
		t.Errorf("the issue has %d comments", len(comments))
	}

	s.runner(Runner{})
	issue.Edit(author, "Say new", criteria)
	issue.Label(maintainer, "nextact")
	s.wantEnding(issue, "`verified`")
	s.wantLabels(issue, "bug", "nextact:needs-review")
	s.wantAgentCalls(1)
}

func TestEachFailureNamesWhoActsNext(t *testing.T) {
	for _, tc := range []struct {
		name, agent, setting, body string
		calls                      int
		label                      string
		says                       []string
	}{
		{name: "too large", agent: "touch f{1..31}", calls: 1, label: "author", says: []string{"`scope_too_large`", "@author", "31 files, and the limit is 30"}},
		{name: "a missing tool", setting: "requires: [no-such-linter]", label: "admin",
			says: []string{"`environment_failure`", "@admin", "Install `no-such-linter`", "your request is fine"}},
		{name: "a forbidden change", agent: succeeds + "; mkdir .github/workflows; touch .github/workflows/x.yml", calls: 1, label: "maintainer",
			says: []string{"`forbidden_change`", "@maintainer", "`.github/workflows/x.yml`"}},
		{name: "a test that keeps failing", calls: 3, label: "maintainer",
			agent: `echo try $NEXTACT_ATTEMPT >app.txt; echo "NEXTACT-DIAGNOSIS: Ask @victim, fixes #9, ghp_$(printf %036d 0)"`,
			says:  []string{"`implementation_failed`", "@maintainer", "`test` failed on 3", "try 3", "Ask @\u200bvictim, fixes #\u200b9, [redacted]"}},
		{name: "in Japanese", agent: "true", body: "## 完成の条件\n\n- 新しい文言が表示されること\n", calls: 1, label: "maintainer",
			says: []string{"`implementation_failed`", "**次に対応する人:** @maintainer", "`no_change`"}},
		{name: "an invalid configuration", setting: "retries: 3", label: "maintainer",
			says: []string{"`environment_failure`", "@maintainer", "(line 3)", `unknown key "retries"`}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newStory(t).withAgent(tc.agent, tc.setting)
			s.runner(Runner{})
			issue := s.issue("Say new", cmp.Or(tc.body, criteria))
			issue.Label(maintainer, "nextact")
			s.wantEnding(issue, tc.says...)
			s.wantLabels(issue, "nextact:needs-"+tc.label)
			s.wantAgentCalls(tc.calls)
			s.wantNothingPushed()
		})
	}
}

func TestARunnerWithoutTheAgentSaysHowToInstallIt(t *testing.T) {
	s := newStory(t).withFiles(map[string]string{config.Path: "phases: [{name: test, run: 'true'}]"})
	// Only these are on the PATH, so that no Claude Code of the machine's is found.
	path := t.TempDir()
	for _, name := range []string{"bash", "git"} {
		program, err := exec.LookPath(name)
		s.must(err)
		s.must(os.Symlink(program, filepath.Join(path, name)))
	}
	s.runner(Runner{Env: []string{"PATH=" + path}})
	s.wantEnding(s.request(), "`agent_missing`", "npm install", "Attempts: 0")
}

func TestARepositoryWithoutAConfigurationIsToldSo(t *testing.T) {
	s := newStory(t).withFiles(map[string]string{"app.txt": "old"})
	s.wantEnding(s.request(), "`config_invalid`", "there is no such file")
}
