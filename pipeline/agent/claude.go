package agent

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"nextact/pipeline/job"
	"nextact/pipeline/process"
)

const (
	claudeProgram = "claude"
	// maxTurns stops an agent that goes round in circles cheaply enough to miss the other limits.
	maxTurns = 300
	// claudeSettings spare the agent calls that could only fail. They are not what enforces anything.
	claudeSettings = `{"permissions":{"deny":["Bash(git push *)","Bash(gh *)"]}}`
)

var claudeSwitches = []string{
	"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1", // with --add-dir, CLAUDE.md is read but settings are not
	"CLAUDE_CODE_NO_MODEL_FALLBACK=1",
	"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	"DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
}

// claude is Claude Code. Its calls within a run are one conversation.
type claude struct {
	model string
	dir   string
	env   process.Env

	session string
	// spentUSD is the conversation's cost so far, which is the figure that the CLI reports.
	spentUSD float64
}

func (c *claude) command(args ...string) process.Command {
	// Without the first two flags, the checkout's own settings could run hooks and redirect the key.
	isolated := []string{claudeProgram, "--strict-mcp-config", "--setting-sources", ""}
	return process.Command{Args: append(isolated, args...), Dir: c.dir, Env: c.env.With(claudeSwitches...)}
}

func (c *claude) Check(ctx context.Context, exec Exec) (*job.Cause, error) {
	if !c.env.Has(claudeProgram) {
		return &job.Cause{Code: job.AgentMissing, Names: []string{claudeProgram}}, nil
	}
	var stdout, stderr tail
	status := c.command("auth", "status")
	status.Dir, status.Stdout, status.Stderr, status.Timeout = "/", &stdout, &stderr, time.Minute
	ran, err := exec(ctx, status)
	if err != nil {
		return nil, err
	}
	var answer struct {
		LoggedIn *bool `json:"loggedIn"`
	}
	switch {
	case json.Unmarshal(stdout, &answer) == nil && answer.LoggedIn != nil && !*answer.LoggedIn:
		return &job.Cause{Code: job.AgentLogin}, nil
	case ran.Exit != 0:
		return &job.Cause{Code: job.AgentCrashed, Exit: ran.Exit, Output: stderr.lastWords()}, nil
	}
	return nil, nil
}

func (c *claude) Implement(ctx context.Context, exec Exec, request Request) (Result, error) {
	args := []string{
		"-p", "--output-format", "stream-json", "--verbose",
		"--max-turns", strconv.Itoa(maxTurns),
		"--max-budget-usd", strconv.FormatFloat(request.BudgetUSD, 'f', -1, 64),
		"--permission-mode", "dontAsk",
		"--tools", "Bash,Read,Edit,Write,Grep,Glob", "--allowedTools", "Bash,Read,Edit(./**)",
		"--settings", claudeSettings, "--add-dir", c.dir,
	}
	if c.model != "" {
		args = append(args, "--model="+c.model)
	}
	prompt := request.Failure
	if c.session == "" {
		c.session, prompt = uuid.NewString(), request.Task+request.Failure
		args = append(args, "--session-id", c.session)
	} else {
		args = append(args, "--resume", c.session)
	}

	var stream claudeStream
	var stderr tail
	call := c.command(args...)
	call.Stdin, call.Stdout, call.Stderr = strings.NewReader(prompt), &stream, &stderr
	ran, err := exec(ctx, call)
	if err != nil {
		return Result{}, err
	}
	result := stream.result(ran.Exit, stderr.lastWords())
	total := max(result.CostUSD, c.spentUSD)
	result.CostUSD, c.spentUSD = total-c.spentUSD, total
	return result, nil
}
