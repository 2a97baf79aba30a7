// Package agent drives the coding agents and reads how each call ended.
package agent

import (
	"context"
	"strings"

	"nextact/pipeline/config"
	"nextact/pipeline/job"
	"nextact/pipeline/process"
)

// Variables are passed to the agent, and to nothing else.
var Variables = []string{
	"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN",
	"CLAUDE_CONFIG_DIR", "CLAUDE_CODE_MAX_RETRIES", "API_TIMEOUT_MS",
}

// Exec runs a process and logs its output. The command's own writers get a redacted copy.
type Exec func(context.Context, process.Command) (process.Result, error)

// Agent is a coding agent for the length of one run.
// An error means that the context ended or that the machine could not start a process.
type Agent interface {
	// Check returns why the agent could not work, or nil. It costs nothing.
	Check(context.Context, Exec) (*job.Cause, error)
	// Implement lets the agent edit its checkout.
	Implement(context.Context, Exec, Request) (Result, error)
}

// Request is one call of the agent.
type Request struct {
	Attempt int
	// Task is the same in every call of a run.
	Task string
	// Failure tells of the phase that the last attempt failed. It is empty on a first attempt.
	Failure   string
	BudgetUSD float64
}

// Result is how a call ended. Whether it changed anything is for git to say.
type Result struct {
	// Cause is nil if the agent finished.
	Cause     *job.Cause
	CostUSD   float64
	Diagnosis string
}

// New returns the configured agent, which will work in dir with exactly env.
func New(settings config.Agent, dir string, env process.Env) Agent {
	if settings.Use == config.UseCommand {
		return command{script: settings.Command, dir: dir, env: env}
	}
	return &claude{model: settings.Models.Implement, dir: dir, env: env}
}

const diagnosisPrefix = "NEXTACT-DIAGNOSIS:"

// diagnosisIn returns the sentence on an answer's last line, if that line has one.
func diagnosisIn(answer string) string {
	answer = strings.TrimSpace(answer)
	last := answer[strings.LastIndexByte(answer, '\n')+1:]
	sentence, found := strings.CutPrefix(strings.TrimSpace(last), diagnosisPrefix)
	if !found {
		return ""
	}
	return strings.TrimSpace(sentence)
}

// tail keeps the end of a stream.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 64 << 10
	if *t = append(*t, p...); len(*t) > 2*keep {
		*t = append((*t)[:0], (*t)[len(*t)-keep:]...)
	}
	return len(p), nil
}

// lastWords is what a program that failed printed last.
func (t tail) lastWords() string {
	const most = 2000
	return strings.TrimSpace(strings.ToValidUTF8(string(t[max(0, len(t)-most):]), ""))
}
