package run

import (
	"errors"
	"flag"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"nextact/pipeline/job"
)

var (
	start   = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	online  = Supply{Online: true, Wait: time.Hour, Recheck: time.Minute}
	offline = Supply{Wait: time.Hour, Recheck: time.Minute}
	claim   = Claim{Runner: 7, For: time.Minute}
	first   = Holder{Runner: 7, Lease: 1}
	passed  = job.Ending(job.Cause{}, job.Spending{})
)

// after is not an input: it lets time pass between two.
type after time.Duration

func play(steps ...any) (r Run, err error) {
	now := start
	r = New(job.Limits{Time: time.Hour}, []string{"macos"}, online, now)
	for _, step := range steps {
		if input, ok := step.(Input); ok {
			r, err = Step(r, input, now)
		} else {
			now = now.Add(time.Duration(step.(after)))
		}
	}
	return r, err
}

func TestStep(t *testing.T) {
	minute, hour := after(time.Minute), after(time.Hour)
	for _, tc := range []struct {
		name  string
		steps []any
		state State
		code  job.Code
		err   error
	}{
		{"a claim leases the run", []any{claim}, Leased, "", nil},
		{"a leased run cannot be claimed", []any{claim, claim}, Leased, "", ErrWrongState},
		{"a renewed lease outlives its first term", []any{claim, after(50 * time.Second), Renew{first, time.Minute}, after(50 * time.Second), Tick{online}}, Leased, "", nil},
		{"a lapsed lease goes back to the queue", []any{claim, minute, Tick{online}}, Queued, "", nil},
		{"an old lease cannot report", []any{claim, minute, Tick{online}, claim, Finish{first, passed}}, Leased, "", ErrStaleLease},
		{"another runner cannot use the lease's number", []any{claim, Finish{Holder{8, 1}, passed}}, Leased, "", ErrStaleLease},
		{"the third lost lease ends the run", []any{claim, minute, Tick{online}, claim, minute, Tick{online}, claim, minute, Tick{online}}, Concluding, job.RunnerLost, nil},
		{"handing back is no loss", []any{claim, Release{first, online}, claim, minute, Tick{online}, claim, minute, Tick{online}}, Queued, "", nil},
		{"a busy runner is waited for without limit", []any{hour, Tick{online}, hour, Tick{online}}, Queued, "", nil},
		{"with no runner online the run waits", []any{minute, Tick{offline}, minute, Tick{offline}}, Waiting, "", nil},
		{"the wait runs out", []any{minute, Tick{offline}, hour, Tick{offline}}, Concluding, job.NoRunner, nil},
		{"a waiting run can be claimed", []any{minute, Tick{offline}, claim}, Leased, "", nil},
		{"a runner that ignores the time limit is overruled", []any{claim, hour, after(Overtime + 1), Renew{first, time.Minute}}, Concluding, job.TimeLimit, nil},
		{"waiting spends no time", []any{hour, hour, claim, Renew{first, time.Minute}}, Leased, "", nil},
		{"a cancelled run keeps its ending when its runner reports", []any{claim, Cancel{job.IssueClosed}, Finish{first, passed}}, Concluding, job.IssueClosed, nil},
		{"concluding cannot be cancelled", []any{claim, Finish{first, passed}, Cancel{job.LabelRemoved}}, Concluding, "", ErrWrongState},
		{"a report may be repeated", []any{claim, Finish{first, passed}, End{}, Finish{first, passed}}, Ended, "", nil},
		{"a verified run can fail to be published", []any{claim, Finish{first, passed}, Unpublishable{job.Cause{Code: job.PublishRefused}}}, Concluding, job.PublishRefused, nil},
		{"an event cannot skip another", []any{claim, Record{first, []job.Event{{Seq: 2}}}}, Leased, "", ErrEventGap},
		{"a run without an outcome cannot end", []any{claim, End{}}, Leased, "", ErrWrongState},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r, err := play(tc.steps...)
			var code job.Code
			if r.Outcome != nil {
				code = r.Outcome.Cause.Code
			}
			if r.State != tc.state || code != tc.code || !errors.Is(err, tc.err) {
				t.Errorf("got %s, %q, %v; want %s, %q, %v", r.State, code, err, tc.state, tc.code, tc.err)
			}
		})
	}
}

func TestRepeatedEventsAreCountedOnce(t *testing.T) {
	events := []job.Event{
		{Seq: 1, Kind: job.AttemptStarted, Attempt: 1},
		{Seq: 2, Kind: job.AttemptFinished, Attempt: 1, Work: &job.Work{CostUSD: 1.5}},
		{Seq: 3, Kind: job.PhaseFinished, Attempt: 1, Phase: &job.PhaseResult{Name: "test", Exit: 1, Tree: "a"}},
		{Seq: 4, Kind: job.PhaseFinished, Attempt: 1, Phase: &job.PhaseResult{Name: "test", Exit: 1}}, // on the base
	}
	r, err := play(claim, Record{first, events[:2]}, Record{first, events}, Record{first, events})
	if spent := r.Budget.Spent; err != nil || spent.Attempts != 1 || spent.CostUSD != 1.5 || spent.Failures("test") != 1 {
		t.Errorf("spent %+v, error %v", spent, err)
	}
}

func TestEveryRunEndsOnce(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		now := start
		r := New(job.Limits{Time: time.Hour}, nil, online, now)
		for range 40 {
			holder := Holder{7, rapid.IntRange(max(0, r.Lease.Number-1), r.Lease.Number).Draw(t, "lease")}
			input := rapid.SampledFrom([]Input{
				claim, claim, Tick{online}, Tick{offline}, Renew{holder, time.Minute}, Release{holder, offline},
				Finish{holder, passed}, Cancel{job.LabelRemoved}, End{},
			}).Draw(t, "input")
			now = now.Add(rapid.SampledFrom([]time.Duration{0, time.Minute, time.Hour}).Draw(t, "pause"))
			next, err := Step(r, input, now)
			switch {
			case err != nil && !reflect.DeepEqual(next, r):
				t.Fatalf("a refused input changed the run: %v", err)
			case r.Outcome != nil && !reflect.DeepEqual(next.Outcome, r.Outcome):
				t.Fatalf("the outcome changed from %v to %v", r.Outcome, next.Outcome)
			case next.Active() != (next.Outcome == nil), next.Active() == next.WakeAt.IsZero():
				t.Fatalf("%+v has neither an outcome nor a time to wake, or has both", next)
			}
			r = next
		}
		for range 2 {
			now = now.Add(24 * time.Hour)
			r, _ = Step(r, Tick{offline}, now)
		}
		if r.Active() {
			t.Fatalf("left alone, the run stays %s", r.State)
		}
	})
}
