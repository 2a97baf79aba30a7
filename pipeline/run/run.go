// Package run is the life of a run, as a pure function.
package run

import (
	"errors"
	"time"

	"nextact/pipeline/job"
)

// State is where a run is in its life.
type State string

// The states. A run never goes back from Concluding.
const (
	// Waiting: no runner that fits is online. It holds no slot and spends no time.
	Waiting State = "waiting"
	// Queued: a runner that fits is online, and will claim the run when it is free.
	Queued State = "queued"
	// Leased: a runner is working on it.
	Leased State = "leased"
	// Concluding: the outcome is stored, and GitHub has yet to be told.
	Concluding State = "concluding"
	// Ended: nothing more will happen.
	Ended State = "ended"
)

const (
	// MaxLosses is how many leases a run may lose before it ends.
	MaxLosses = 3
	// Overtime is how long after the time limit a runner has to report that limit itself.
	Overtime = 2 * time.Minute
)

var (
	// ErrStaleLease means that the run is no longer the caller's, who must stop working on it.
	ErrStaleLease = errors.New("the lease is no longer held")
	// ErrWrongState means that the input does not apply to the run as it is now.
	ErrWrongState = errors.New("the run is not in a state that allows this")
	// ErrEventGap means that an earlier event has not arrived.
	ErrEventGap = errors.New("an earlier event is missing")
)

// Run is one request with one ending.
type Run struct {
	State State
	// Reason says why a run is Waiting. It becomes the cause if the wait runs out.
	Reason job.Code
	// WakeAt is when a Tick is next due: the end of a wait or of a lease.
	WakeAt time.Time
	// Tags are what a runner must offer.
	Tags   []string
	Budget job.Budget
	Lease  Lease
	Losses int
	// Outcome is set from Concluding on.
	Outcome *job.Outcome
}

// Lease is the latest claim on a run.
type Lease struct {
	// Number grows with each claim. Every call from a runner carries it.
	Number int
	Runner int64
	// RenewedAt is the last moment that has been counted as working time.
	RenewedAt time.Time
	// Recorded is the number of the last event stored under this lease.
	Recorded int
}

// Holder identifies the caller of an input that needs a lease.
type Holder struct {
	Runner int64
	Lease  int
}

// Supply is what the server knows about runners for a run that has none.
type Supply struct {
	// Online is true if a runner that fits has been heard from lately.
	Online bool
	// Wait is how long a run waits for one before it ends.
	Wait time.Duration
	// Recheck is how often a queued run looks again.
	Recheck time.Duration
}

// New returns a run that is ready for a runner.
func New(limits job.Limits, tags []string, supply Supply, now time.Time) Run {
	return Run{Tags: tags, Budget: job.Budget{Limits: limits}}.offered(supply, now)
}

// Refused returns a run that ends before any runner is used.
func Refused(cause job.Cause) Run {
	return Run{}.endingIn(cause)
}

// Active reports whether the run's outcome is still open.
func (r Run) Active() bool { return r.State != Concluding && r.State != Ended }

// HeldBy reports whether h holds the run's lease.
func (r Run) HeldBy(h Holder) bool { return r.State == Leased && r.lastHeldBy(h) }

func (r Run) lastHeldBy(h Holder) bool {
	return r.Lease.Number > 0 && r.Lease.Runner == h.Runner && r.Lease.Number == h.Lease
}

func (r Run) offered(supply Supply, now time.Time) Run {
	if supply.Online {
		r.State, r.Reason, r.WakeAt = Queued, "", now.Add(supply.Recheck)
	} else {
		r.State, r.Reason, r.WakeAt = Waiting, job.NoRunner, now.Add(supply.Wait)
	}
	return r
}

func (r Run) endingIn(cause job.Cause) Run {
	return r.concluding(job.Ending(cause, r.Budget.Spent))
}

func (r Run) concluding(outcome job.Outcome) Run {
	r.State, r.Reason, r.WakeAt, r.Outcome = Concluding, "", time.Time{}, &outcome
	return r
}

// worked counts the time up to now against the budget.
func (r Run) worked(now time.Time) Run {
	if r.State == Leased && now.After(r.Lease.RenewedAt) {
		r.Budget.Spent.Time += now.Sub(r.Lease.RenewedAt)
		r.Lease.RenewedAt = now
	}
	return r
}
