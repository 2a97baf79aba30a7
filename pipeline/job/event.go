package job

import "time"

// EventKind says what an Event records.
type EventKind string

// The kinds of event.
const (
	StepStarted     EventKind = "step_started"
	AttemptStarted  EventKind = "attempt_started"
	AttemptFinished EventKind = "attempt_finished"
	PhaseFinished   EventKind = "phase_finished"
	Logged          EventKind = "log"
)

// The steps that are not among the configuration's phases.
const (
	CheckoutStep  = "checkout"
	PreflightStep = "preflight"
	SetupStep     = "setup"
	AgentStep     = "agent"
	GuardStep     = "guard"
)

// Event is one entry in the record of a run. Its text is already redacted.
type Event struct {
	// Seq counts from 1 within one execution, without gaps.
	Seq  int       `json:"seq"`
	At   time.Time `json:"at"`
	Kind EventKind `json:"kind"`
	// Attempt is 0 until the agent first starts.
	Attempt int    `json:"attempt"`
	Step    string `json:"step"`
	// Log is a piece of the step's output, which need not be UTF-8.
	Log   []byte       `json:"log,omitempty"`
	Work  *Work        `json:"work,omitempty"`
	Phase *PhaseResult `json:"phase,omitempty"`
}

// Work is what one call of the agent came to.
type Work struct {
	// Change is set only if the agent finished and the guard passed.
	Change    *Change       `json:"change,omitempty"`
	CostUSD   float64       `json:"cost_usd"`
	Duration  time.Duration `json:"duration"`
	Diagnosis string        `json:"diagnosis,omitempty"`
}

// PhaseResult is one phase as it ran.
type PhaseResult struct {
	Name     string        `json:"name"`
	Command  string        `json:"command"`
	Exit     int           `json:"exit"`
	TimedOut bool          `json:"timed_out,omitempty"`
	Duration time.Duration `json:"duration"`
	// Tree is the change that the phase ran on. It is empty if the phase ran without one.
	Tree Hash `json:"tree,omitempty"`
}

// OnBase reports whether the phase ran without the change.
func (p PhaseResult) OnBase() bool { return p.Tree == "" }

// Failed reports whether the phase did not pass.
func (p PhaseResult) Failed() bool { return p.Exit != 0 || p.TimedOut }
