package pipeline

import (
	"context"
	"slices"

	"nextact/pipeline/agent"
	"nextact/pipeline/guard"
	"nextact/pipeline/job"
)

// preflight finds what is wrong with the machine before anything is paid for.
func (e *execution) preflight(ctx context.Context) error {
	missing := slices.DeleteFunc(append([]string{"bash"}, e.config.Requires...), e.host.Environment.Phases.Has)
	return e.record.step(job.StepStarted, job.PreflightStep, func(log *stepLog) error {
		if len(missing) > 0 {
			return stop{job.Cause{Code: job.ToolMissing, Names: missing}}
		}
		cause, err := e.agent.Check(ctx, log.exec)
		if err != nil {
			return err
		}
		return stopFor(cause)
	})
}

// prepareAgent makes the agent's checkout and its prompt.
func (e *execution) prepareAgent(ctx context.Context) error {
	if err := e.work.Agent.Restore(ctx, e.spec.Start); err != nil {
		return err
	}
	if err := e.setUpAgent(ctx); err != nil {
		return err
	}
	if err := e.resume(ctx); err != nil {
		return err
	}
	rules := e.config.PathRules()
	var err error
	e.task, err = agent.Task{
		Brief: e.spec.Brief, Phases: e.config.Round(), Limits: e.spec.Budget.Limits,
		Protected: guard.Protected(rules), Allowed: rules.Allow,
	}.Prompt()
	return err
}

// setUpAgent runs setup in the agent's checkout, and notes how that then differs from the start.
func (e *execution) setUpAgent(ctx context.Context) error {
	if e.config.Setup != "" {
		if failed, err := e.runPhase(ctx, e.work.Agent, e.config.Round()[0], onBase); err != nil {
			return err
		} else if failed != nil {
			return stop{failed.cause(job.SetupFailed)}
		}
	}
	tree, err := e.work.Agent.Snapshot(ctx, e.spec.Start)
	if err != nil {
		return err
	}
	e.given, err = e.work.Diff(ctx, e.startTree, tree)
	return err
}

// resume puts work from an earlier runner into the agent's checkout.
func (e *execution) resume(ctx context.Context) error {
	kept := e.spec.Kept
	if kept == nil {
		return nil
	}
	if err := e.work.Import(ctx, kept); err != nil {
		return err
	}
	e.change, e.tried[kept.Tree] = kept, true
	tree, err := e.work.Apply(ctx, e.startTree, slices.Concat(e.given, kept.Entries))
	if err != nil {
		return err
	}
	return e.work.Agent.Overlay(ctx, tree)
}
