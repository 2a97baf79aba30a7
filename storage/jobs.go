package storage

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
)

const (
	workers = 8
	// fetchCooldown is paid twice between a label and its comment. River's default is 100 ms.
	fetchCooldown = 2 * time.Millisecond
	// fetchPoll bounds how late a retry or a snoozed job starts.
	fetchPoll  = 250 * time.Millisecond
	jobTimeout = 3 * time.Minute
	// rescueAfter is how long a job that was running on a killed server stays undone.
	rescueAfter = jobTimeout + 30*time.Second
	stopGrace   = 5 * time.Second

	firstRetry = 500 * time.Millisecond
	lastRetry  = 5 * time.Minute
	// maxTries outlasts any outage: at one try in five minutes, it is over a month.
	maxTries = 10000
)

// Handlers do the server's background work. A handler that returns an error
// is tried again after a growing pause, and is then given the texts of its past errors.
type Handlers struct {
	Admit func(ctx context.Context, delivery string, past []string) error
	Sync  func(ctx context.Context, run int64, past []string) error
	// Sweep runs on one replica at a time, every SweepEvery.
	Sweep      func(context.Context) error
	SweepEvery time.Duration
}

// Later is a handler's way to be called again after a wait, without that counting as a try.
func Later(wait time.Duration) error { return river.JobSnooze(wait) }

type admitJob struct {
	Delivery string `json:"delivery"`
}

func (admitJob) Kind() string { return "admit" }

// syncJob is not unique: River would drop the wake-up that comes while one is running.
type syncJob struct {
	Run int64 `json:"run"`
}

func (syncJob) Kind() string { return "sync" }

type sweepJob struct{}

func (sweepJob) Kind() string { return "sweep" }

func pastErrors(job *rivertype.JobRow) []string {
	texts := make([]string, len(job.Errors))
	for i, failure := range job.Errors {
		texts[i] = failure.Error
	}
	return texts
}

type retryPolicy struct{}

func (retryPolicy) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(firstRetry<<min(len(job.Errors), 20), lastRetry))
}

// Work runs the handlers until ctx ends, and then waits briefly for those in progress.
func (s *Store) Work(ctx context.Context, h Handlers) error {
	kinds := river.NewWorkers()
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, job *river.Job[admitJob]) error {
		return h.Admit(ctx, job.Args.Delivery, pastErrors(job.JobRow))
	}))
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, job *river.Job[syncJob]) error {
		return h.Sync(ctx, job.Args.Run, pastErrors(job.JobRow))
	}))
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, _ *river.Job[sweepJob]) error {
		return h.Sweep(ctx)
	}))
	// The sweep has a queue of its own, so that a slow GitHub cannot hold back the end of a lease.
	const sweepQueue = "sweep"
	sweep := river.NewPeriodicJob(river.PeriodicInterval(h.SweepEvery), func() (river.JobArgs, *river.InsertOpts) {
		return sweepJob{}, &river.InsertOpts{Queue: sweepQueue, MaxAttempts: 1}
	}, nil)

	client, err := river.NewClient(riverpgxv5.New(s.pool), &river.Config{
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}, sweepQueue: {MaxWorkers: 1}},
		Workers: kinds, PeriodicJobs: []*river.PeriodicJob{sweep}, RetryPolicy: retryPolicy{},
		FetchCooldown: fetchCooldown, FetchPollInterval: fetchPoll,
		JobTimeout: jobTimeout, RescueStuckJobsAfter: rescueAfter, SoftStopTimeout: stopGrace,
		CompletedJobRetentionPeriod: time.Hour,
		Logger:                      slog.New(warningsOnly{s.log.Handler()}),
	})
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil {
		return fmt.Errorf("starting the workers: %w", err)
	}
	<-client.Stopped()
	return nil
}

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
