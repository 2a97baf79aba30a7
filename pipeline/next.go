package pipeline

import "nextact/pipeline/job"

// Next decides what follows once a change has failed a phase through its own fault, or before the
// first attempt if failedPhase is empty. Nil means that the agent is called; a cause ends the run.
func Next(budget job.Budget, failedPhase string) *job.Cause {
	limits, spent := budget.Limits, budget.Spent
	switch failures := spent.Failures(failedPhase); {
	case failures > limits.SamePhase:
		return &job.Cause{Code: job.PhaseLimit, Phase: failedPhase, Count: failures, Limit: limits.SamePhase}
	case spent.Attempts >= limits.Attempts:
		return &job.Cause{Code: job.AttemptLimit, Phase: failedPhase, Count: spent.Attempts, Limit: limits.Attempts}
	case spent.CostUSD >= limits.CostUSD:
		return &job.Cause{Code: job.CostLimit, Phase: failedPhase, LimitUSD: limits.CostUSD}
	}
	return nil
}
