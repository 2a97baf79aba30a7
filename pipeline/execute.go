// Package pipeline runs one job: preflight, then agent, guard and phases in a bounded loop.
package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"nextact/pipeline/agent"
	"nextact/pipeline/config"
	"nextact/pipeline/job"
	"nextact/pipeline/workspace"
)

var errTimeLimit = errors.New("the run's time limit was reached")

// stop is an error that ends the run for a known cause. Any other error is the machine's.
type stop struct{ job.Cause }

func (s stop) Error() string { return string(s.Code) }

// stopFor turns a verdict into an error, and no verdict into none.
func stopFor(cause *job.Cause) error {
	if cause == nil {
		return nil
	}
	return stop{*cause}
}

// execution is one job on one machine.
type execution struct {
	spec   job.Spec
	host   Host
	work   *workspace.Workspace
	record *recorder

	config    config.Config
	agent     agent.Agent
	task      string
	startTree job.Hash
	// given is what differed from the start before the agent began, and so is not its work:
	// files that setup wrote, and line ends that git wants to normalise.
	given []job.Entry
	tried map[job.Hash]bool

	change    *job.Change
	phases    []job.PhaseResult
	diagnosis string
}

// Execute runs a job to its one outcome. It calls emit for each event in order, never twice at once.
// If ctx ends first, the outcome is cancelled and the job's processes have been stopped.
func Execute(ctx context.Context, spec job.Spec, host Host, emit func(job.Event)) job.Outcome {
	started := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, spec.Budget.Limits.Time-spec.Budget.Spent.Time, errTimeLimit)
	defer cancel()

	e := &execution{
		spec: spec, host: host, work: host.Workspace, tried: map[job.Hash]bool{},
		record: &recorder{dir: host.LogDir, redactor: host.Environment.Redactor(), sink: emit, spent: spec.Budget.Spent},
	}
	cause := e.causeOf(ctx, e.run(ctx))

	spent := e.record.spending()
	spent.Time += time.Since(started)
	outcome := job.Ending(e.record.redacted(cause), spent)
	outcome.Change, outcome.Evidence.Phases, outcome.Evidence.Diagnosis = e.change, e.phases, e.diagnosis
	return outcome
}

// causeOf asks about our own deadline and signals first: whatever they killed has failed too.
func (e *execution) causeOf(ctx context.Context, err error) job.Cause {
	stopped, known := errors.AsType[stop](err)
	switch {
	case err == nil:
		return job.Cause{}
	case errors.Is(context.Cause(ctx), errTimeLimit):
		return job.Cause{Code: job.TimeLimit, Duration: e.spec.Budget.Limits.Time}
	case ctx.Err() != nil:
		return job.Cause{Code: job.Interrupted}
	case known:
		return stopped.Cause
	default:
		return job.Cause{Code: job.RunnerFault, Output: err.Error()}
	}
}

func (e *execution) run(ctx context.Context) error {
	if err := e.readPolicy(ctx); err != nil {
		return err
	}
	if err := e.preflight(ctx); err != nil {
		return err
	}
	if err := e.prepareAgent(ctx); err != nil {
		return err
	}

	if e.spec.Kept == nil {
		if err := e.attempt(ctx, nil); err != nil {
			return err
		}
	}
	for {
		failure, err := e.verify(ctx)
		if failure == nil {
			return err
		}
		if err := e.attempt(ctx, failure); err != nil {
			return err
		}
	}
}

func (e *execution) readPolicy(ctx context.Context) error {
	e.record.emit(job.Event{Kind: job.StepStarted, Step: job.CheckoutStep})
	if err := e.work.Fetch(ctx, e.host.Source, e.spec.Policy, e.spec.Base, e.spec.Start); err != nil {
		return stop{job.Cause{Code: job.CheckoutFailed, Output: err.Error()}}
	}
	source, err := e.work.ReadFile(ctx, e.spec.Policy, config.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return stop{config.ErrMissing.Cause()}
	} else if err != nil {
		return err
	}
	var mistake *config.Error
	if e.config, mistake = config.Parse(source); mistake != nil {
		return stop{mistake.Cause()}
	}
	e.agent = agent.New(e.config.Agent, e.work.Agent.Dir, e.host.Environment.Agent)
	e.startTree, err = e.work.TreeOf(ctx, e.spec.Start)
	return err
}
