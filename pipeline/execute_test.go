package pipeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nextact/pipeline/job"
	"nextact/pipeline/workspace"
)

func TestEndings(t *testing.T) {
	for _, tc := range []struct {
		name, agent, settings string
		code                  job.Code
		attempts              int
	}{
		{"right first time", edits, passes, "", 1},
		{"a pass on the last retry", edits, phase("grep 3 app.txt"), "", 3},
		{"the third failure of one phase", edits, phase("false"), job.PhaseLimit, 3},
		{"failures count though another phase fails between them", edits, "phases: [{name: a, run: 'grep [24] app.txt'}, {name: b, run: 'false'}]", job.PhaseLimit, 5},
		{"the end of the sixth attempt", edits, "phases: [{name: a, run: 'grep [3-6] app.txt'}, {name: b, run: 'grep [56] app.txt'}, {name: c, run: 'false'}]", job.AttemptLimit, 6},
		{"no change", "true", passes, job.NoChange, 1},
		{"only an ignored file", "touch a.tmp", passes, job.NoChange, 1},
		{"a fix that undoes the change", "if [ $n = 1 ]; then echo bad; else echo old; fi >app.txt", phase("grep old app.txt"), job.NoChange, 2},
		{"a fix that changes nothing, where a rerun would pass", "echo 1 >app.txt", phase("! mkdir $NOTES/ran"), job.NoProgress, 2},
		{"a missing program", edits, "requires: [git, no-such-tool]\n" + passes, job.ToolMissing, 0},
		{"a failing setup", edits, "setup: exit 3\n" + passes, job.SetupFailed, 0},
		{"a setup that the change breaks", edits, "setup: grep -v 1 app.txt\n" + passes, "", 2},
		{"a phase that blames the machine", edits, phase("exit 12"), job.PhaseEnvironment, 1},
		{"a program that the base lacks too", edits, phase("no-such-tool"), job.MachineFault, 1},
		{"a program that only the change calls", edits, phase("if grep 1 app.txt; then no-such-tool; fi"), "", 2},
		{"a disk that is full for the base too", edits, phase("echo No space left on device; false"), job.MachineFault, 1},
		{"a test that only prints such words", edits, phase("if grep 1 app.txt; then echo No space left on device; false; fi"), "", 2},
		{"a hang that the change causes", edits, "phases: [{name: test, timeout: 2s, run: 'if grep 1 app.txt; then sleep 600; fi'}]", "", 2},
		{"an agent's unknown exit code", edits + "; exit 1", passes, job.AgentCrashed, 1},
		{"an agent that is killed", "kill -KILL $$", passes, job.AgentCrashed, 1},
		{"exit 10", "exit 10", passes, job.AgentNeedsInput, 1},
		{"exit 11", "exit 11", passes, job.AgentFindsTooMuch, 1},
		{"exit 12", "exit 12", passes, job.AgentEnvironment, 1},
		{"exit 13", "exit 13", passes, job.AgentForbidden, 1},
		{"exit 14", "exit 14", passes, job.AgentGaveUp, 1},
		{"our deadline, in the agent", "sleep 600", "limits: {time: 5s}\n" + passes, job.TimeLimit, 1},
		{"our deadline, in a phase that then blames the machine", edits, "limits: {time: 5s}\n" + phase(`trap "exit 12" TERM; sleep 600`), job.TimeLimit, 1},
		{"a protected path", "touch Makefile", passes, job.ProtectedPath, 1},
		{"a protected path, moved away", "mv .github/nextact.yml x.yml", passes, job.ProtectedPath, 1},
		{"a protected path in a fix", edits + "; [ $n = 1 ] || touch Makefile", phase("false"), job.ProtectedPath, 2},
		{"a protected path, hidden from the agent's own git", "echo >>agent; git update-index --assume-unchanged agent", passes, job.ProtectedPath, 1},
		{"a repository inside the checkout", edits + "; git init -q scratch", passes, job.ProtectedPath, 1},
		{"an allowed path", "touch Makefile", "allow: [Makefile]\n" + passes, "", 1},
		{"protected comes before too large", "touch Makefile f{1..40}", passes, job.ProtectedPath, 1},
		{"too many files", "touch f{1..31}", passes, job.TooManyFiles, 1},
		{"too many lines, added plus deleted", "seq 1000 >app.txt", passes, job.TooManyLines, 1},
		{"a rename is one file and no lines", "mv app.txt b.txt", "limits: {files: 1, lines: 1}\n" + passes, "", 1},
		{"too many bytes", "head -c 42000000 /dev/zero >big", passes, job.TooManyBytes, 1},
		{"an agent that commits", edits + "; git commit -qam mine", phase("grep 1 app.txt"), "", 1},
		{"an agent that destroys its .git", edits + "; rm -rf .git", passes, "", 1},
		{"an ignored file does not reach the phases", edits + "; touch needed.tmp", phase("test -e needed.tmp"), job.PhaseLimit, 3},
		{"what one round leaves does not reach the next", edits, phase("test -e left.tmp || { touch left.tmp; false; }"), job.PhaseLimit, 3},
		{"nor does its edit to a tracked file", edits, phase("grep ok lib/a.txt || { echo ok >lib/a.txt; false; }"), job.PhaseLimit, 3},
		{"git works in the phases", edits, phase("git diff --exit-code HEAD; git log | grep base"), "", 1},
	} {
		t.Run(tc.name, func(t *testing.T) { newRig(t, tc.agent, tc.settings).want(tc.code, tc.attempts) })
	}
}

func TestPhasesStopAtAFailureAndStartAgainFromTheFirst(t *testing.T) {
	r := newRig(t, edits, `phases:
  - {name: build, run: 'echo build >>$NOTES/order'}
  - {name: test, run: 'echo test >>$NOTES/order; grep 2 app.txt'}
  - {name: e2e, run: 'echo e2e >>$NOTES/order'}`)
	outcome := r.want("", 2)
	if order := r.note("order"); order != "build\ntest\nbuild\ntest\ne2e\n" || len(outcome.Evidence.Phases) != 3 {
		t.Errorf("ran %q, with evidence %+v", order, outcome.Evidence.Phases)
	}
	for i, event := range r.events {
		if event.Seq != i+1 {
			t.Fatalf("event %d has the number %d", i+1, event.Seq)
		}
	}
}

func TestTheAgentIsToldTheRulesAndThenTheRawLog(t *testing.T) {
	r := newRig(t, edits, "protect: [db/**]\nlimits: {files: 7}\n"+phase(`grep 2 app.txt || { echo "a.swift:$((40+2)): error: no"; seq 9000; false; }`))
	r.want("", 2)
	first, second := r.note("prompt1"), r.note("prompt2")
	wantIn(t, first, "Say new", "# Completion criteria\n\n- It says new.", "do not do these\n\n- Colour.",
		"db/**", ".github/workflows/**", "at most 7 files", "Add tests", "Never weaken a test", "Never swallow an error")
	if strings.Contains(first, "unseen") {
		t.Error("the agent was given text that a reader of the issue cannot see")
	}
	wantIn(t, second, first, "a.swift:42: error: no\n1\n", "8999\n9000")

	_, path, _ := strings.Cut(second, "Whole log: ")
	path, _, _ = strings.Cut(path, "\n")
	whole, err := os.ReadFile(path)
	r.must(err)
	wantIn(t, string(whole), "\n4500\n")
}

func TestWhatSetupLeavesIsNotTheAgentsWork(t *testing.T) {
	const settings = "setup: touch generated; echo more >>lib/a.txt\n" + "phases: [{name: test, run: test -e generated}]"
	t.Run("it is not a change", func(t *testing.T) { newRig(t, "test -e generated", settings).want(job.NoChange, 1) })
	t.Run("it is not published", func(t *testing.T) {
		r := newRig(t, edits, settings)
		r.wantPaths(r.want("", 1), "app.txt")
	})
}

func TestWhatGitWouldChangeByItselfIsNotTheAgentsWork(t *testing.T) {
	r := newRig(t, edits, passes)
	r.commit(`printf 'a\r\n' >run.bat; git add -A; echo '*.bat text' >.gitattributes; git add .gitattributes
		git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),submodule`)
	r.wantPaths(r.want("", 1), "app.txt")
}

func TestSetupCanFetchSubmodulesInEveryRound(t *testing.T) {
	const git = "git -c protocol.file.allow=always "
	r := newRig(t, edits, "setup: "+git+"submodule update --init\n"+phase("test -e sub/app.txt; test ! -e sub/left; touch sub/left; grep 2 app.txt"))
	r.commit(git + "submodule --quiet add $PWD sub")
	r.wantPaths(r.want("", 2), "app.txt")
}

func TestAFileForGitLFSIsRefusedByName(t *testing.T) {
	r := newRig(t, edits+"; echo raw >lib/logo.png", passes)
	r.commit("echo '*.png filter=lfs -text' >.gitattributes; git add -A")
	if names := r.want(job.LFSPath, 1).Cause.Names; len(names) != 1 || names[0] != "lib/logo.png" {
		t.Errorf("named %q", names)
	}
}

func TestPhasesSeeTags(t *testing.T) {
	r := newRig(t, edits, phase("git describe | grep v1.0-"))
	r.commit("git -c user.name=t -c user.email=t@localhost tag -m release v1.0; touch later; git add -A")
	r.want("", 1)
}

func TestAFileThatAFixIgnoresLeavesTheChange(t *testing.T) {
	r := newRig(t, "touch junk; "+edits+"; [ $n = 1 ] || echo junk >>.gitignore", phase("test ! -e junk"))
	r.wantPaths(r.want("", 2), ".gitignore", "app.txt")
}

func TestAWorkspaceCarriesNothingOverToTheNextRun(t *testing.T) {
	r := newRig(t, `
		if mkdir $NOTES/ran; then echo x >lib/a.txt; mkdir -p locked/in; chmod 500 locked; touch stray left.tmp; exit 14; fi
		test ! -e left.tmp && test ! -e locked && echo new >app.txt`, passes)
	r.want(job.AgentGaveUp, 1)
	r.host.Source = func(context.Context) (workspace.Source, error) {
		return workspace.Source{}, errors.New("the mirror has the commit")
	}
	r.wantPaths(r.want("", 1), "app.txt")
}

func TestARunGoesOnFromKeptWorkWithinItsLimits(t *testing.T) {
	r := newRig(t, "echo $n >>app.txt; rm -rf lib; echo file >lib", phase("test -e $NOTES/mended"))
	r.spec.Budget.Limits.Attempts = 2
	r.spec.Kept = r.want(job.AttemptLimit, 2).Change
	for _, event := range r.events {
		r.spec.Budget.Spent = r.spec.Budget.Spent.After(event)
	}

	r.moveMachine()
	r.spec.Budget.Limits.Attempts = 6
	if got := r.want(job.PhaseLimit, 3).Change.Entries[0]; string(got.Content) != "old\n1\n2\n3\n" {
		t.Errorf("the third attempt did not start from the second: %q", got.Content)
	}

	r.moveMachine()
	r.must(os.WriteFile(filepath.Join(r.notes, "mended"), nil, 0o600))
	if tree := r.want("", 2).Change.Tree; tree != r.spec.Kept.Tree {
		t.Errorf("verified %s, not the kept tree", tree)
	}
}

func TestASpentBudgetStartsNoAgent(t *testing.T) {
	r := newRig(t, edits, passes)
	r.spec.Budget.Spent.CostUSD = 20
	r.want(job.CostLimit, 0)
}

func TestTheAgentsKeyStaysWithTheAgent(t *testing.T) {
	t.Run("in logs, phases and the diagnosis", func(t *testing.T) {
		r := newRig(t, edits+`; env; echo "NEXTACT-DIAGNOSIS: $ANTHROPIC_API_KEY $(seq -s ' ' 200)"`, phase("env >$NOTES/env"))
		diagnosis := r.want("", 1).Evidence.Diagnosis
		wantIn(t, r.log(), "ANTHROPIC_API_KEY=[redacted]", "NEXTACT_ROLE=implement")
		if !strings.HasPrefix(diagnosis, "[redacted] 1 2") || len([]rune(diagnosis)) != maxDiagnosis {
			t.Errorf("the diagnosis is %q", diagnosis)
		}
		if all := r.log() + r.note("env"); strings.Contains(all, testKey) || strings.Contains(all, "UNRELATED") {
			t.Errorf("a variable got out:\n%s", all)
		}
	})
	t.Run("in a change", func(t *testing.T) {
		r := newRig(t, "echo $ANTHROPIC_API_KEY >app.txt", passes)
		r.wantPaths(r.want(job.Secret, 1))
	})
}

func TestEventsCarryTheStartAndEndOfAHugeLog(t *testing.T) {
	r := newRig(t, edits, phase("echo begins; seq 2000000; echo ends"))
	r.want("", 1)
	log := r.log()
	if len(log) > eventLogHead+eventLogTail+100 || !strings.HasPrefix(log, "begins\n") || !strings.HasSuffix(log, "2000000\nends\n") || !strings.Contains(log, "bytes left out") {
		t.Errorf("the events carry %d bytes, from %q to %q", len(log), log[:10], log[len(log)-20:])
	}
}
