package message

import (
	"fmt"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
)

// Status is the comment that is edited while a run goes on.
func (a Audience) Status(id int64, r run.Run) string {
	state := r.State
	if state == run.Concluding {
		state = run.Ended
	}
	return a.Language.say("status."+string(state), map[string]any{
		"Run": id, "Label": code(a.Label), "Tags": codeList(r.Tags), "Until": r.WakeAt.UTC().Format("2006-01-02 15:04 UTC"),
		"Attempt": max(1, r.Budget.Spent.Attempts), "Attempts": r.Budget.Limits.Attempts,
	}) + "\n"
}

// Progress is an event as a line on a terminal. It is empty for an event that is not worth one.
func Progress(e job.Event) string {
	switch e.Kind {
	case job.StepStarted:
		return oneLine(e.Step) + " ..."
	case job.AttemptStarted:
		return fmt.Sprintf("agent, attempt %d ...", e.Attempt)
	case job.PhaseFinished:
		line := fmt.Sprintf("%s: %s in %s", oneLine(e.Step), English.phaseResult(*e.Phase), duration(e.Phase.Duration))
		if e.Phase.OnBase() {
			line += ", without the change"
		}
		return line
	default:
		return ""
	}
}
