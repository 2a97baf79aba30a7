package run

import (
	"fmt"
	"time"

	"nextact/pipeline/job"
)

// Input is something that happens to a run.
type Input interface {
	apply(r Run, now time.Time) (Run, error)
}

// Step makes every transition. After an error the run is unchanged.
func Step(r Run, in Input, now time.Time) (Run, error) {
	next, err := in.apply(r, now)
	if err != nil {
		return r, err
	}
	return next, nil
}

// Claim gives the run to a runner for a time.
type Claim struct {
	Runner int64
	For    time.Duration
}

func (c Claim) apply(r Run, now time.Time) (Run, error) {
	if r.State != Queued && r.State != Waiting {
		return r, ErrWrongState
	}
	r.State, r.Reason, r.WakeAt = Leased, "", now.Add(c.For)
	r.Lease = Lease{Number: r.Lease.Number + 1, Runner: c.Runner, RenewedAt: now}
	return r, nil
}

// Renew extends a lease. It ends the run instead if its runner has ignored the time limit.
type Renew struct {
	Holder
	For time.Duration
}

func (n Renew) apply(r Run, now time.Time) (Run, error) {
	if !r.HeldBy(n.Holder) {
		return r, ErrStaleLease
	}
	r = r.worked(now)
	if limit := r.Budget.Limits.Time; r.Budget.Spent.Time-Overtime > limit {
		return r.endingIn(job.Cause{Code: job.TimeLimit, Duration: limit}), nil
	}
	r.WakeAt = now.Add(n.For)
	return r, nil
}

// Record counts a runner's events. Those that were counted before are passed over.
type Record struct {
	Holder
	Events []job.Event
}

func (rec Record) apply(r Run, _ time.Time) (Run, error) {
	if !r.HeldBy(rec.Holder) {
		return r, ErrStaleLease
	}
	for _, event := range rec.Events {
		switch next := r.Lease.Recorded + 1; {
		case event.Seq > next:
			return r, fmt.Errorf("%w: got %d, want %d", ErrEventGap, event.Seq, next)
		case event.Seq == next:
			r.Lease.Recorded = next
			r.Budget.Spent = r.Budget.Spent.After(event)
		}
	}
	return r, nil
}

// Finish stores a runner's outcome. Saying it twice changes nothing.
type Finish struct {
	Holder
	Outcome job.Outcome
}

func (f Finish) apply(r Run, now time.Time) (Run, error) {
	switch {
	case r.HeldBy(f.Holder):
		return r.worked(now).concluding(f.Outcome), nil
	case !r.Active() && r.lastHeldBy(f.Holder):
		return r, nil
	default:
		return r, ErrStaleLease
	}
}

// Release hands a run back from a runner that is stopping.
type Release struct {
	Holder
	Supply Supply
}

func (l Release) apply(r Run, now time.Time) (Run, error) {
	if !r.HeldBy(l.Holder) {
		return r, ErrStaleLease
	}
	return r.worked(now).offered(l.Supply, now), nil
}

// Tick lets time pass. Before WakeAt it changes nothing.
type Tick struct {
	Supply Supply
}

func (t Tick) apply(r Run, now time.Time) (Run, error) {
	if !r.Active() || now.Before(r.WakeAt) {
		return r, nil
	}
	if r.State == Waiting && !t.Supply.Online {
		return r.endingIn(job.Cause{Code: r.Reason, Names: r.Tags, Duration: t.Supply.Wait}), nil
	}
	if r.State == Leased {
		if r.Losses++; r.Losses >= MaxLosses {
			return r.endingIn(job.Cause{Code: job.RunnerLost, Count: r.Losses}), nil
		}
	}
	return r.offered(t.Supply, now), nil
}

// Cancel ends a run because a person withdrew the request.
type Cancel struct {
	Code job.Code
}

func (c Cancel) apply(r Run, now time.Time) (Run, error) {
	if !r.Active() {
		return r, ErrWrongState
	}
	return r.worked(now).endingIn(job.Cause{Code: c.Code}), nil
}

// Unpublishable turns a verified outcome into another, keeping its change and evidence.
type Unpublishable struct {
	Cause job.Cause
}

func (u Unpublishable) apply(r Run, _ time.Time) (Run, error) {
	if r.State != Concluding || r.Outcome.Class != job.Verified {
		return r, ErrWrongState
	}
	return r.concluding(r.Outcome.Because(u.Cause)), nil
}

// End closes a run once GitHub has been told its outcome.
type End struct{}

func (End) apply(r Run, _ time.Time) (Run, error) {
	if r.State != Concluding {
		return r, ErrWrongState
	}
	r.State = Ended
	return r, nil
}
