package storage

import (
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage/storagetest"
)

func TestMain(m *testing.M) { os.Exit(storagetest.Run(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) *Store {
	t.Parallel()
	s := must(Open(t.Context(), storagetest.URL(t), slog.Default()))
	t.Cleanup(s.Close)
	return s
}

func addRunner(t *testing.T, s *Store, name string, tags ...string) Runner {
	token := must(s.NewJoinToken(t.Context(), time.Now().Add(time.Hour)))
	return must(s.Authenticate(t.Context(), must(s.RegisterRunner(t.Context(), token, name, tags))))
}

func queued(issue int, labelEvent int64, tags ...string) Run {
	return Run{
		Request: Request{RepositoryID: 1, Issue: issue, LabelEvent: labelEvent},
		Spec:    job.Spec{Brief: job.Brief{Body: "a NUL \x00 is text too"}},
		Run:     run.New(job.Limits{}, tags, run.Supply{Online: true}, time.Now()),
	}
}

func TestReplicasCanStartTogetherOnAnEmptyDatabase(t *testing.T) {
	url := storagetest.URL(t)
	var starts sync.WaitGroup
	for range 3 {
		starts.Go(func() {
			if s, err := Open(t.Context(), url, slog.Default()); err != nil {
				t.Error(err)
			} else {
				s.Close()
			}
		})
	}
	starts.Wait()
}

func TestAnIssueHasOneActiveRunAndALabelEventOneRunEver(t *testing.T) {
	s, ctx := open(t), t.Context()
	id := must(s.CreateRun(ctx, queued(1, 10)))
	if _, err := s.CreateRun(ctx, queued(1, 11)); err == nil {
		t.Error("the issue got a second active run")
	}
	must(s.Step(ctx, id, run.Cancel{Code: job.LabelRemoved}))
	must(s.Step(ctx, id, run.End{}))
	if _, err := s.CreateRun(ctx, queued(1, 10)); err == nil {
		t.Error("the label event got a second run")
	}
	must(s.CreateRun(ctx, queued(1, 11)))
}

func TestEachRunIsClaimedOnceAndOnlyByARunnerThatFits(t *testing.T) {
	s, ctx := open(t), t.Context()
	linux := addRunner(t, s, "linux", "linux", "amd64")
	const runs = 20
	for issue := range runs {
		must(s.CreateRun(ctx, queued(issue, 1, "linux")))
	}
	must(s.CreateRun(ctx, queued(runs, 1, "linux", "gpu")))

	claimed := make(chan int, 2*runs)
	var claimers sync.WaitGroup
	for range 2 * runs {
		claimers.Go(func() {
			if r, err := s.Claim(ctx, run.Claim{Runner: linux.ID, For: time.Minute}); err == nil {
				claimed <- r.Request.Issue
			} else if !errors.Is(err, ErrNotFound) {
				t.Error(err)
			}
		})
	}
	claimers.Wait()
	close(claimed)
	seen := map[int]bool{runs: true}
	for issue := range claimed {
		if seen[issue] {
			t.Errorf("issue %d was claimed wrongly", issue)
		}
		seen[issue] = true
	}
	if len(seen) != runs+1 {
		t.Errorf("%d runs were claimed", len(seen)-1)
	}
}

func TestTheNextLeaseGetsWhatTheLastOneRecorded(t *testing.T) {
	s, ctx := open(t), t.Context()
	claim := run.Claim{Runner: addRunner(t, s, "a").ID, For: time.Minute}
	id := must(s.CreateRun(ctx, queued(1, 1)))
	must(s.Claim(ctx, claim))
	holder := run.Holder{Runner: claim.Runner, Lease: 1}
	events := []job.Event{
		{Seq: 1, Kind: job.AttemptStarted, Attempt: 1},
		{Seq: 2, Kind: job.Logged, Attempt: 1, Log: []byte("\x00\xff")},
		{Seq: 3, Kind: job.AttemptFinished, Attempt: 1, Work: &job.Work{CostUSD: 2, Diagnosis: "\x00", Change: &job.Change{Tree: "t"}}},
	}
	for _, batch := range [][]job.Event{events[:2], events, events} {
		must(s.Step(ctx, id, run.Record{Holder: holder, Events: batch}))
	}
	must(s.Step(ctx, id, run.Release{Holder: holder}))

	spec := must(s.Claim(ctx, claim)).Spec
	if spec.Kept.Tree != "t" || spec.Budget.Spent.CostUSD != 2 || spec.Budget.Spent.Attempts != 1 || !strings.Contains(spec.Brief.Body, "\x00") {
		t.Errorf("got %+v", spec)
	}
	var log []byte
	err := s.EachEvent(ctx, id, func(e job.Event) error {
		log = append(log, e.Log...)
		return nil
	})
	if err != nil || string(log) != "\x00\xff" {
		t.Errorf("the log is %q; error %v", log, err)
	}
}

func TestJoinTokensWorkOnceAndSecretsAreStoredHashed(t *testing.T) {
	s, ctx := open(t), t.Context()
	addRunner(t, s, "taken")
	expired, token := must(s.NewJoinToken(ctx, time.Now().Add(-time.Second))), must(s.NewJoinToken(ctx, time.Now().Add(time.Hour)))
	if _, err := s.RegisterRunner(ctx, token, "taken", nil); !errors.Is(err, ErrNameTaken) {
		t.Errorf("a taken name gave %v", err)
	}
	credential := must(s.RegisterRunner(ctx, token, "new", nil))
	for _, spent := range []string{expired, token, ""} {
		if _, err := s.RegisterRunner(ctx, spent, "another", nil); !errors.Is(err, ErrJoinToken) {
			t.Errorf("the token %q gave %v", spent, err)
		}
	}
	var hashes int
	err := s.pool.QueryRow(ctx, `SELECT (SELECT count(*) FROM runners WHERE credential_hash = sha256($1)) + (SELECT count(*) FROM join_tokens WHERE hash = sha256($2))`,
		[]byte(credential), []byte(expired)).Scan(&hashes)
	if err != nil || hashes != 2 {
		t.Errorf("found %d hashes; error %v", hashes, err)
	}
}
