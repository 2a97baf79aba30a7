package job

import (
	"maps"
	"time"
)

// Spending is what a run has used of its limits.
type Spending struct {
	// Attempts counts the times that the agent was started.
	Attempts int           `json:"attempts"`
	CostUSD  float64       `json:"cost_usd"`
	Time     time.Duration `json:"time"`
	// Failed names the phase that each attempt failed. It is keyed by tree, so that
	// verifying the same work again on another runner does not count twice.
	Failed map[Hash]string `json:"failed,omitempty"`
}

// After returns the spending once e has happened. The pipeline and the server both count with it.
func (s Spending) After(e Event) Spending {
	switch {
	case e.Kind == AttemptStarted:
		s.Attempts = e.Attempt
	case e.Kind == AttemptFinished && e.Work != nil:
		s.CostUSD += e.Work.CostUSD
	case e.Kind == PhaseFinished && e.Phase != nil && e.Phase.Failed() && !e.Phase.OnBase():
		failed := map[Hash]string{}
		maps.Copy(failed, s.Failed)
		failed[e.Phase.Tree] = e.Phase.Name
		s.Failed = failed
	}
	return s
}

// Failures counts the attempts that failed in phase.
func (s Spending) Failures(phase string) int {
	count := 0
	for _, failed := range s.Failed {
		if failed == phase {
			count++
		}
	}
	return count
}
