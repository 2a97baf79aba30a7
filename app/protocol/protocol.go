// Package protocol is what passes between the server and its runners.
// Every call is a POST of JSON, made by the runner.
package protocol

import (
	"fmt"
	"time"

	"nextact/pipeline/job"
)

// Prefix starts every path.
const Prefix = "/runner/v1"

// Calls that need no lease.
const (
	// RegisterPath takes a Registration and gives a Credential. It alone needs no credential.
	RegisterPath = "/register"
	// ClaimPath waits for a while and gives an Assignment, or 204.
	ClaimPath = "/claim"
)

// Calls below LeasePath. Each answers 409 once the lease is no longer the caller's.
const (
	// HoldPath renews the lease and then waits, so that it can answer 409 as soon as the run is cancelled.
	HoldPath = "/hold"
	// SourcePath gives a Source.
	SourcePath = "/source"
	// EventsPath takes a list of job.Event. It is safe to repeat.
	EventsPath = "/events"
	// FinishPath takes a job.Outcome. It is safe to repeat.
	FinishPath = "/finish"
	// ReleasePath hands the job back.
	ReleasePath = "/release"
)

// LeasePattern is LeasePath as a route.
const LeasePattern = "/runs/{run}/leases/{lease}"

// MaxLease bounds a lease, and so the length of a long poll.
const MaxLease = 5 * time.Minute

// MaxRequestBytes has room for the largest change, in base64, and a batch of logs.
const MaxRequestBytes = 2 * job.MaxChangeBytes

// Registration asks to join the server.
type Registration struct {
	Token string   `json:"token"`
	Name  string   `json:"name"`
	Tags  []string `json:"tags"`
}

// Credential is sent as a bearer token with every later call.
type Credential struct {
	Credential string `json:"credential"`
}

// Assignment is a job and the lease on it.
type Assignment struct {
	Run   int64 `json:"run"`
	Lease int   `json:"lease"`
	// LeaseFor is how long the lease lasts without being held.
	LeaseFor time.Duration `json:"lease_for"`
	// Repository is GitHub's id, which names the runner's workspace for it.
	Repository int64    `json:"repository"`
	Spec       job.Spec `json:"spec"`
}

// LeasePath starts the paths of the calls about this assignment.
func (a Assignment) LeasePath() string { return fmt.Sprintf("/runs/%d/leases/%d", a.Run, a.Lease) }

// Source is where to fetch the repository, with a token that can only read it.
type Source struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}
