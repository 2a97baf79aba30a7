package job

import (
	"maps"
	"slices"
	"time"
)

// Cause is why a run ended: a code and its facts, never a sentence. Package message words it.
type Cause struct {
	Code  Code   `json:"code"`
	Phase string `json:"phase,omitempty"`
	// Names are the paths, programs or tags that the code is about.
	Names    []string      `json:"names,omitempty"`
	Count    int           `json:"count,omitempty"`
	Limit    int           `json:"limit,omitempty"`
	Exit     int           `json:"exit,omitempty"`
	Duration time.Duration `json:"duration,omitempty"`
	LimitUSD float64       `json:"limit_usd,omitempty"`
	// Sign refines the code: what the criteria gate found, or how the machine failed.
	Sign    string   `json:"sign,omitempty"`
	Problem *Problem `json:"problem,omitempty"`
	// Output is a tool's own words, redacted.
	Output string `json:"output,omitempty"`
}

// Problem is a mistake in the configuration.
type Problem struct {
	// Line is 0 if the mistake is not on one line.
	Line int `json:"line,omitempty"`
	// Text is the parser's own words.
	Text string `json:"text"`
}

// Code names a cause. It is the `reason` that users' scripts read.
type Code string

// The codes, by class.
const (
	NoCriteria      Code = "no_criteria"
	AgentNeedsInput Code = "agent_needs_input"

	TooManyFiles      Code = "files"
	TooManyLines      Code = "lines"
	TooManyBytes      Code = "bytes"
	PromptTooLong     Code = "prompt_too_long"
	AgentFindsTooMuch Code = "agent_scope"

	ConfigInvalid    Code = "config_invalid"
	PublishRefused   Code = "publish_refused"
	TreeMismatch     Code = "tree_mismatch"
	NoRunner         Code = "no_runner"
	RunnerLost       Code = "runner_lost"
	RunnerFault      Code = "runner_fault"
	CheckoutFailed   Code = "checkout_failed"
	ToolMissing      Code = "tool_missing"
	SetupFailed      Code = "setup_failed"
	PhaseEnvironment Code = "phase_environment"
	MachineFault     Code = "machine_fault"
	AgentMissing     Code = "agent_missing"
	AgentLogin       Code = "agent_login"
	AgentCredit      Code = "agent_credit"
	AgentUnavailable Code = "agent_unavailable"
	AgentModel       Code = "agent_model"
	AgentCrashed     Code = "agent_crashed"
	AgentEnvironment Code = "agent_environment"

	ProtectedPath  Code = "protected_path"
	Secret         Code = "secret"
	LFSPath        Code = "lfs_path"
	AgentForbidden Code = "agent_forbidden"

	PhaseLimit   Code = "phase_limit"
	AttemptLimit Code = "attempt_limit"
	NoChange     Code = "no_change"
	NoProgress   Code = "no_progress"
	TimeLimit    Code = "time_limit"
	CostLimit    Code = "cost_limit"
	TurnLimit    Code = "turn_limit"
	AgentGaveUp  Code = "agent_gave_up"

	LabelRemoved Code = "label_removed"
	IssueClosed  Code = "issue_closed"
	Interrupted  Code = "interrupted"
)

// codes gives each code its class, and an actor where that is not the class's usual one.
var codes = map[Code]struct {
	class Class
	actor Actor
}{
	"": {class: Verified},

	NoCriteria:      {class: InputInsufficient},
	AgentNeedsInput: {class: InputInsufficient},

	TooManyFiles:      {class: ScopeTooLarge},
	TooManyLines:      {class: ScopeTooLarge},
	TooManyBytes:      {class: ScopeTooLarge},
	PromptTooLong:     {class: ScopeTooLarge},
	AgentFindsTooMuch: {class: ScopeTooLarge},

	ConfigInvalid:    {class: EnvironmentFailure, actor: Maintainer},
	AgentModel:       {class: EnvironmentFailure, actor: Maintainer},
	PublishRefused:   {class: EnvironmentFailure},
	TreeMismatch:     {class: EnvironmentFailure},
	NoRunner:         {class: EnvironmentFailure},
	RunnerLost:       {class: EnvironmentFailure},
	RunnerFault:      {class: EnvironmentFailure},
	CheckoutFailed:   {class: EnvironmentFailure},
	ToolMissing:      {class: EnvironmentFailure},
	SetupFailed:      {class: EnvironmentFailure},
	PhaseEnvironment: {class: EnvironmentFailure},
	MachineFault:     {class: EnvironmentFailure},
	AgentMissing:     {class: EnvironmentFailure},
	AgentLogin:       {class: EnvironmentFailure},
	AgentCredit:      {class: EnvironmentFailure},
	AgentUnavailable: {class: EnvironmentFailure},
	AgentCrashed:     {class: EnvironmentFailure},
	AgentEnvironment: {class: EnvironmentFailure},

	ProtectedPath:  {class: ForbiddenChange},
	Secret:         {class: ForbiddenChange},
	LFSPath:        {class: ForbiddenChange},
	AgentForbidden: {class: ForbiddenChange},

	PhaseLimit:   {class: ImplementationFailed},
	AttemptLimit: {class: ImplementationFailed},
	NoChange:     {class: ImplementationFailed},
	NoProgress:   {class: ImplementationFailed},
	TimeLimit:    {class: ImplementationFailed},
	CostLimit:    {class: ImplementationFailed},
	TurnLimit:    {class: ImplementationFailed},
	AgentGaveUp:  {class: ImplementationFailed},

	LabelRemoved: {class: Cancelled},
	IssueClosed:  {class: Cancelled},
	Interrupted:  {class: Cancelled},
}

// Class returns the class that the code belongs to, or "" for an unknown code.
func (c Code) Class() Class { return codes[c].class }

// Codes lists every code, starting with the empty one of a verified change.
func Codes() []Code { return slices.Sorted(maps.Keys(codes)) }
