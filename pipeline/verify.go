package pipeline

import (
	"context"
	"os"
	"slices"
	"time"

	"nextact/pipeline/agent"
	"nextact/pipeline/blame"
	"nextact/pipeline/config"
	"nextact/pipeline/job"
	"nextact/pipeline/process"
	"nextact/pipeline/workspace"
)

// onBase stands for the tree of a phase that runs without the change.
const onBase job.Hash = ""

// failedPhase is a failure and the file that has its whole log.
type failedPhase struct {
	blame.Failure
	logPath string
}

func (f failedPhase) cause(code job.Code) job.Cause {
	return job.Cause{Code: code, Phase: f.Phase.Name, Exit: f.Phase.Exit, Output: f.Excerpt}
}

// verify runs every phase on a clean checkout of e.change. It returns a failure only if
// that is the code's fault, an error if it is anyone else's, and neither if all passed.
func (e *execution) verify(ctx context.Context) (*agent.Failure, error) {
	commit, err := e.work.Commit(ctx, e.change, "The change under test")
	if err != nil {
		return nil, err
	}
	e.phases = nil
	failed, err := e.runRound(ctx, commit, e.config.Round(), e.change.Tree)
	switch {
	case failed == nil:
		return nil, err
	case failed.Declared():
		return nil, stop{failed.cause(job.PhaseEnvironment)}
	case failed.Sign != blame.None:
		if err := e.askBase(ctx, failed); err != nil {
			return nil, err
		}
	}
	return &agent.Failure{Phase: failed.Phase, Excerpt: failed.Excerpt, LogPath: failed.logPath}, nil
}

// askBase stops the run if the base, without the change, fails in the same way.
func (e *execution) askBase(ctx context.Context, failed *failedPhase) error {
	phases := e.config.Round()
	upTo := slices.IndexFunc(phases, func(phase config.Phase) bool { return phase.Name == failed.Phase.Name })
	base, err := e.runRound(ctx, e.spec.Base, phases[:upTo+1], onBase)
	switch {
	case base == nil:
		return err
	case base.Declared():
		return stop{base.cause(job.PhaseEnvironment)}
	case base.Sign == failed.Sign:
		cause := base.cause(job.MachineFault)
		cause.Sign = string(base.Sign)
		return stop{cause}
	}
	return nil
}

// runRound runs phases on a commit in the verifier's checkout, up to the first that fails.
func (e *execution) runRound(ctx context.Context, commit job.Commit, phases []config.Phase, tree job.Hash) (*failedPhase, error) {
	if err := e.work.Verifier.Restore(ctx, commit); err != nil {
		return nil, err
	}
	for _, phase := range phases {
		if failed, err := e.runPhase(ctx, e.work.Verifier, phase, tree); failed != nil || err != nil {
			return failed, err
		}
	}
	return nil, nil
}

func (e *execution) runPhase(ctx context.Context, in *workspace.Checkout, phase config.Phase, tree job.Hash) (*failedPhase, error) {
	var ran process.Result
	var logPath string
	err := e.record.step(job.StepStarted, phase.Name, func(log *stepLog) (err error) {
		logPath = log.file.Name()
		ran, err = log.exec(ctx, process.Command{
			Args: process.Script(phase.Run), Dir: in.Dir, Env: e.host.Environment.Phases, Timeout: time.Duration(phase.Timeout),
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	result := job.PhaseResult{
		Name: phase.Name, Command: e.record.redactor.String(phase.Run), Tree: tree,
		Exit: ran.Exit, TimedOut: ran.TimedOut, Duration: ran.Duration,
	}
	e.record.emit(job.Event{Kind: job.PhaseFinished, Step: phase.Name, Phase: &result})
	if !result.OnBase() {
		e.phases = append(e.phases, result)
	}
	if !result.Failed() {
		return nil, nil
	}

	log, err := os.Open(logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	failure, err := blame.Read(result, log)
	if err != nil {
		return nil, err
	}
	return &failedPhase{Failure: failure, logPath: logPath}, nil
}
