package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"nextact/pipeline/agent"
	"nextact/pipeline/guard"
	"nextact/pipeline/job"
	"nextact/pipeline/workspace"
)

// maxDiagnosis bounds the agent's sentence, in characters.
const maxDiagnosis = 300

// attempt calls the agent, if the budget allows, and puts what it leaves before the guard.
// failure is nil unless an earlier attempt has failed a phase.
func (e *execution) attempt(ctx context.Context, failure *agent.Failure) error {
	budget := job.Budget{Limits: e.spec.Budget.Limits, Spent: e.record.spending()}
	request := agent.Request{
		Attempt: budget.Spent.Attempts + 1, Task: e.task, BudgetUSD: budget.Limits.CostUSD - budget.Spent.CostUSD,
	}
	var last agent.Failure
	if failure != nil {
		last = *failure
		var err error
		if request.Failure, err = failure.Prompt(); err != nil {
			return err
		}
	}
	if cause := Next(budget, last.Phase.Name); cause != nil {
		cause.Output = last.Excerpt
		return stop{*cause}
	}

	work, err := e.callAgent(ctx, request)
	if err == nil {
		err = e.guard(ctx)
	}
	if err == nil && e.tried[e.change.Tree] {
		err = stop{job.Cause{Code: job.NoProgress, Phase: last.Phase.Name, Output: last.Excerpt}}
	}
	if err == nil {
		work.Change, e.tried[e.change.Tree] = e.change, true
	}
	e.record.emit(job.Event{Kind: job.AttemptFinished, Step: job.AgentStep, Work: &work})
	return err
}

func (e *execution) callAgent(ctx context.Context, request agent.Request) (job.Work, error) {
	started := time.Now()
	var result agent.Result
	err := e.record.step(job.AttemptStarted, job.AgentStep, func(log *stepLog) (err error) {
		result, err = e.agent.Implement(ctx, log.exec, request)
		return err
	})
	// Cut only after redacting, as half a secret is no longer recognised.
	e.diagnosis = e.record.redactor.String(result.Diagnosis)
	if sentence := []rune(e.diagnosis); len(sentence) > maxDiagnosis {
		e.diagnosis = string(sentence[:maxDiagnosis-1]) + "…"
	}
	if result.Cause != nil && result.Cause.Code == job.CostLimit {
		result.Cause.LimitUSD = e.spec.Budget.Limits.CostUSD
	}
	if err == nil {
		err = stopFor(result.Cause)
	}
	return job.Work{CostUSD: result.CostUSD, Duration: time.Since(started), Diagnosis: e.diagnosis}, err
}

// guard sets e.change to what the agent has left, and judges it.
func (e *execution) guard(ctx context.Context) error {
	e.record.emit(job.Event{Kind: job.StepStarted, Step: job.GuardStep})
	change, err := e.snapshot(ctx)
	if nested, ok := errors.AsType[workspace.NestedError](err); ok { // as good as a submodule
		return stopFor(guard.Naming(job.ProtectedPath, nested))
	} else if err != nil {
		return err
	}
	if len(change.Entries) == 0 {
		e.change = nil
		return stop{job.Cause{Code: job.NoChange}}
	}
	size, err := e.work.Load(ctx, change.Entries)
	if err != nil {
		return err
	}
	edits, err := e.work.Edits(ctx, change.From, change.Tree)
	if err != nil {
		return err
	}
	// Published as they are, these would be raw bytes where a pointer belongs.
	inLFS, err := e.work.Agent.InLFS(ctx, change.Entries)
	if err != nil {
		return err
	}

	e.change = change
	forbidden := guard.Paths(change.Entries, e.config.PathRules())
	leak := guard.Secrets(change.Entries, e.record.redactor.Knows)
	tooLarge := guard.Size(edits, size, e.spec.Budget.Limits)
	if leak != nil || tooLarge != nil {
		change.Entries = nil
	}
	return stopFor(cmp.Or(forbidden, leak, guard.Naming(job.LFSPath, inLFS), tooLarge))
}

// snapshot returns the agent's edits, without content.
func (e *execution) snapshot(ctx context.Context) (*job.Change, error) {
	tree, err := e.work.Agent.Snapshot(ctx, e.spec.Start)
	if err != nil {
		return nil, err
	}
	entries, err := e.work.Diff(ctx, e.startTree, tree)
	if err != nil {
		return nil, err
	}
	if len(e.given) > 0 {
		entries = withoutGiven(entries, e.given)
		if tree, err = e.work.Apply(ctx, e.startTree, entries); err != nil {
			return nil, err
		}
	}
	return &job.Change{Parents: []job.Commit{e.spec.Start}, From: e.startTree, Tree: tree, Entries: entries}, nil
}

// withoutGiven drops the entries that are still as the agent found them.
func withoutGiven(entries, given []job.Entry) []job.Entry {
	left := make(map[string]job.Entry, len(given))
	for _, entry := range given {
		left[entry.Path] = entry
	}
	return slices.DeleteFunc(entries, func(entry job.Entry) bool {
		return left[entry.Path].Mode == entry.Mode && left[entry.Path].Blob == entry.Blob
	})
}
