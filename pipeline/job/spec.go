// Package job holds the types that the server, the runner and the pipeline share.
// It imports only the standard library.
package job

import "time"

// Commit is a git commit's id.
type Commit string

// Hash is the id of a git tree or blob.
type Hash string

// Kind says what sort of work a Spec asks for.
type Kind string

// Implement asks for a change that meets an issue's criteria.
const Implement Kind = "implement"

// Spec is a request for work, frozen at admission.
// Only Kept and Budget.Spent differ when a run moves to another runner.
type Spec struct {
	Kind  Kind  `json:"kind"`
	Brief Brief `json:"brief"`
	// Policy supplies the configuration.
	Policy Commit `json:"policy"`
	// Base is asked when a failure could be the machine's.
	Base Commit `json:"base"`
	// Start is where the agent begins, and the parent of its change.
	Start Commit `json:"start"`
	// Kept is earlier work. It is verified before the agent is called again.
	Kept   *Change `json:"kept,omitempty"`
	Budget Budget  `json:"budget"`
}

// Brief is the issue as the person who made the request saw it.
type Brief struct {
	Title    string    `json:"title"`
	Body     string    `json:"body"`
	Criteria []string  `json:"criteria"`
	NonGoals []string  `json:"non_goals,omitempty"`
	Comments []Comment `json:"comments,omitempty"`
}

// Comment is a remark on the issue by someone with write access.
type Comment struct {
	Author string `json:"author"`
	Body   string `json:"body"`
}

// Budget is what a run may spend, and what it has spent on earlier runners.
type Budget struct {
	Limits Limits   `json:"limits"`
	Spent  Spending `json:"spent"`
}

// Limits bound a run and the size of its change.
type Limits struct {
	Files int `json:"files"`
	// Lines counts added plus deleted lines.
	Lines int `json:"lines"`
	// SamePhase is how often one phase's failure goes back to the agent.
	SamePhase int           `json:"same_phase"`
	Attempts  int           `json:"attempts"`
	Time      time.Duration `json:"time"`
	CostUSD   float64       `json:"cost_usd"`
}

// PathRules are a repository's additions to, and exceptions from, the protected paths.
type PathRules struct {
	Protect []string `json:"protect,omitempty"`
	Allow   []string `json:"allow,omitempty"`
}
