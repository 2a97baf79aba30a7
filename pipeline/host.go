package pipeline

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"nextact/pipeline/agent"
	"nextact/pipeline/process"
	"nextact/pipeline/redact"
	"nextact/pipeline/workspace"
)

// Host is the machine that a job runs on.
type Host struct {
	Workspace *workspace.Workspace
	// Source is asked only if the workspace lacks one of the job's commits.
	Source func(context.Context) (workspace.Source, error)
	// LogDir gets one file for each step.
	LogDir      string
	Environment Environment
}

// Environment is what child processes are given.
type Environment struct {
	// Phases is for setup, the phases and git. Agent adds the agent's credentials to it.
	Phases, Agent process.Env
	// Secrets are masked in logs and stopped in a change.
	Secrets []string
}

var (
	urlUser    = regexp.MustCompile(`://([^/:@]*)(?::([^/]*))?@`)
	secretName = regexp.MustCompile(`(?i)TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|(^|_)((API)?KEY|PASS|PWD|AUTH|PAT)(_|$)`)
)

// NewEnvironment picks from a parent's environment the usual variables,
// those named in shared for every child, and those in agentOnly for the agent.
func NewEnvironment(parent process.Env, shared, agentOnly []string) Environment {
	phases := parent.Only(slices.Concat(process.MachineVariables, shared)...).With("CI=true")
	env := Environment{Phases: phases, Agent: phases.With(parent.Only(slices.Concat(agent.Variables, agentOnly)...)...)}
	for _, entry := range env.Agent {
		name, value, _ := strings.Cut(entry, "=")
		if _, err := os.Stat(value); err != nil && secretName.MatchString(name) { // the path of a key is no secret
			env.Secrets = append(env.Secrets, value)
		} else if user := urlUser.FindStringSubmatch(value); user != nil {
			written := cmp.Or(user[2], user[1]) // without a password, the name is a token
			decoded, _ := url.PathUnescape(written)
			env.Secrets = append(env.Secrets, slices.Compact([]string{written, decoded})...)
		}
	}
	return env
}

// Redactor masks the environment's secrets.
func (e Environment) Redactor() redact.Redactor { return redact.New(e.Secrets...) }
