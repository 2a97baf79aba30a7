package job

import "time"

// Class is the kind of a run's ending.
type Class string

// The classes.
const (
	Verified             Class = "verified"
	InputInsufficient    Class = "input_insufficient"
	ScopeTooLarge        Class = "scope_too_large"
	EnvironmentFailure   Class = "environment_failure"
	ForbiddenChange      Class = "forbidden_change"
	ImplementationFailed Class = "implementation_failed"
	Cancelled            Class = "cancelled"
)

// Actor is the person who acts next.
type Actor string

// The actors.
const (
	Nobody     Actor = ""
	Reviewer   Actor = "reviewer"
	Author     Actor = "author"
	Maintainer Actor = "maintainer"
	Admin      Actor = "admin"
)

var classes = map[Class]struct {
	exit  int
	actor Actor
}{
	Verified:             {0, Reviewer},
	InputInsufficient:    {10, Author},
	ScopeTooLarge:        {11, Author},
	EnvironmentFailure:   {12, Admin},
	ForbiddenChange:      {13, Maintainer},
	ImplementationFailed: {14, Maintainer},
	Cancelled:            {130, Nobody},
}

// ExitCode is what a command exits with when it ends in this class.
func (c Class) ExitCode() int { return classes[c].exit }

// Outcome is how a run ended. Build one with Ending.
type Outcome struct {
	Class Class `json:"class"`
	Cause Cause `json:"cause"`
	// Change is the last tree that the agent left. Only a verified one may be published.
	Change   *Change  `json:"change,omitempty"`
	Evidence Evidence `json:"evidence"`
}

// Evidence is what was recorded on the way to an outcome.
type Evidence struct {
	// Phases are those of the last round, in order.
	Phases   []PhaseResult `json:"phases,omitempty"`
	Attempts int           `json:"attempts"`
	CostUSD  float64       `json:"cost_usd"`
	Time     time.Duration `json:"time"`
	// Diagnosis is the agent's own sentence: untrusted.
	Diagnosis string `json:"diagnosis,omitempty"`
}

// Ending returns the outcome that a cause leads to. The zero Cause is a verified change.
func Ending(cause Cause, spent Spending) Outcome {
	return Outcome{Evidence: Evidence{Attempts: spent.Attempts, CostUSD: spent.CostUSD, Time: spent.Time}}.Because(cause)
}

// Because returns the outcome with another cause, and so its class, keeping the change and the evidence.
func (o Outcome) Because(cause Cause) Outcome {
	o.Class, o.Cause = cause.Code.Class(), cause
	return o
}

// Actor says who acts next.
func (o Outcome) Actor() Actor {
	if actor := codes[o.Cause.Code].actor; actor != Nobody {
		return actor
	}
	return classes[o.Class].actor
}
