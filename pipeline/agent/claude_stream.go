package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"nextact/pipeline/job"
)

// maxEventBytes bounds one line of the stream. The events that matter here are far smaller.
const maxEventBytes = 8 << 20

// claudeEvent holds the fields of a stream-json event that tell how a call ended.
type claudeEvent struct {
	Type string `json:"type"`
	// Error is the kind of API error, on an assistant event.
	Error          string   `json:"error"`
	IsError        bool     `json:"is_error"`
	TerminalReason string   `json:"terminal_reason"`
	StopReason     string   `json:"stop_reason"`
	Result         string   `json:"result"`
	Errors         []string `json:"errors"`
	TotalCostUSD   float64  `json:"total_cost_usd"`
}

// claudeStream reads Claude Code's output as it is written.
type claudeStream struct {
	line     []byte
	apiError string
	ending   *claudeEvent
}

func (s *claudeStream) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if len(s.line) < maxEventBytes {
			s.line = append(s.line, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			s.endLine()
		}
	}
	return len(p), nil
}

func (s *claudeStream) endLine() {
	var event claudeEvent
	if json.Unmarshal(s.line, &event) == nil {
		switch event.Type {
		case "assistant":
			s.apiError = event.Error
		case "result":
			s.ending = &event
		}
	}
	s.line = s.line[:0]
}

var (
	claudeLimits = map[string]job.Code{
		"budget_exhausted": job.CostLimit,
		"max_turns":        job.TurnLimit,
		"prompt_too_long":  job.PromptTooLong,
	}
	claudeAPIErrors = map[string]job.Code{
		"authentication_failed": job.AgentLogin,
		"billing_error":         job.AgentCredit,
		"model_not_found":       job.AgentModel,
		"rate_limit":            job.AgentUnavailable,
		"server_error":          job.AgentUnavailable,
	}
)

// result judges by fields, never by the answer's text. Exit 0 alone is not success:
// an interrupted call exits 0, and an API failure has the subtype "success".
func (s *claudeStream) result(exit int, stderr string) Result {
	s.endLine()
	end := s.ending
	if end == nil {
		return Result{Cause: &job.Cause{Code: job.AgentCrashed, Exit: exit, Output: stderr}}
	}
	result := Result{CostUSD: end.TotalCostUSD}
	if exit == 0 && !end.IsError {
		result.Diagnosis = diagnosisIn(end.Result)
		return result
	}
	code := cmp.Or(claudeLimits[end.TerminalReason], claudeAPIErrors[s.apiError], job.AgentCrashed)
	if end.StopReason == "refusal" {
		code = job.AgentGaveUp
	}
	said := tail(cmp.Or(end.Result, strings.Join(end.Errors, "\n"), stderr))
	result.Cause = &job.Cause{Code: code, Exit: exit, Output: said.lastWords()}
	return result
}
