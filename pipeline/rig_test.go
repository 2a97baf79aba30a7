package pipeline

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nextact/pipeline/config"
	"nextact/pipeline/job"
	"nextact/pipeline/process"
	"nextact/pipeline/workspace"
)

const testKey = "a-made-up-model-key"

// rig is a repository and a machine to run jobs on. Scripts can leave notes in $NOTES.
type rig struct {
	t      *testing.T
	repo   string
	notes  string
	spec   job.Spec
	host   Host
	events []job.Event
}

// newRig commits a configuration with this agent script, and these further lines.
func newRig(t *testing.T, agent, settings string) *rig {
	t.Parallel()
	r := &rig{t: t, repo: t.TempDir(), notes: t.TempDir()}
	source := "agent: {use: command, command: ./agent}\n" + settings + "\n"
	for name, content := range map[string]string{
		config.Path: source, "agent": "#!/bin/bash\ncat >$NOTES/prompt$NEXTACT_ATTEMPT\nn=$NEXTACT_ATTEMPT\n" + agent,
		"app.txt": "old\n", "lib/a.txt": "a\n", ".gitignore": "*.tmp\n",
	} {
		path := filepath.Join(r.repo, name)
		r.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)))
	}
	parent := process.Env{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "NOTES=" + r.notes, "ANTHROPIC_API_KEY=" + testKey, "UNRELATED=1"}

	parsed, mistake := config.Parse([]byte(source))
	if mistake != nil {
		t.Fatal(mistake)
	}
	brief, _ := Gate("Say new", "Hello<!-- unseen -->\n## Acceptance criteria\n- It says new.\n## Non-goals\n- Colour.\n", parsed)
	r.spec = NewSpec(brief, "", parsed)
	r.host = Host{
		Environment: NewEnvironment(parent, []string{"NOTES"}, nil), LogDir: t.TempDir(),
		Source: func(context.Context) (workspace.Source, error) { return workspace.Source{URL: r.repo}, nil },
	}
	r.commit("git init -q; git add -A")
	r.moveMachine()
	return r
}

// commit has the job start from what a script stages.
func (r *rig) commit(script string) {
	git := exec.Command("bash", "-ec", script+"; git -c user.name=t -c user.email=t@localhost commit -qm base; git rev-parse HEAD")
	git.Dir, git.Env = r.repo, r.host.Environment.Phases
	output, err := git.Output()
	r.must(err)
	head := job.Commit(strings.TrimSpace(string(output)))
	r.spec.Policy, r.spec.Base, r.spec.Start = head, head, head
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) moveMachine() {
	work, err := workspace.Open(r.t.TempDir(), r.host.Environment.Phases)
	r.must(err)
	r.t.Cleanup(func() { r.must(work.Close()) })
	r.host.Workspace = work
}

// want runs the job and checks its reason and the number of agent calls.
func (r *rig) want(code job.Code, attempts int) job.Outcome {
	r.t.Helper()
	r.events = nil
	outcome := Execute(r.t.Context(), r.spec, r.host, func(e job.Event) { r.events = append(r.events, e) })
	if outcome.Cause.Code != code || outcome.Evidence.Attempts != attempts {
		r.t.Fatalf("got %+v after %d attempts; want %q after %d\n%s", outcome.Cause, outcome.Evidence.Attempts, code, attempts, r.log())
	}
	return outcome
}

func (r *rig) log() string {
	var log []byte
	for _, event := range r.events {
		log = append(log, event.Log...)
	}
	return string(log)
}

func (r *rig) note(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join(r.notes, name))
	r.must(err)
	return string(content)
}

func (r *rig) wantPaths(outcome job.Outcome, want ...string) {
	r.t.Helper()
	var got []string
	for _, entry := range outcome.Change.Entries {
		got = append(got, entry.Path)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the change has %q, want %q", got, want)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

const (
	edits  = "echo $n >app.txt"
	passes = "phases: [{name: test, run: 'true'}]"
)

func phase(script string) string { return "phases: [{name: test, run: '" + script + "'}]" }
