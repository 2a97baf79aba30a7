package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"nextact/app/protocol"
	"nextact/pipeline"
	"nextact/pipeline/job"
	"nextact/pipeline/workspace"
)

const (
	// sourcePatience outlasts a restart of the server, or a short outage of GitHub.
	sourcePatience = 5 * time.Minute
	// farewell is how long a runner that is stopping tries to report.
	farewell = 10 * time.Second
)

// serve works on an assignment for as long as its lease is held, and reports how it ended.
func (r runner) serve(working context.Context, a protocol.Assignment) {
	log := r.log.With("run", a.Run, "lease", a.Lease)
	log.Info("took a job")

	// Calls to the server outlive working a little, so that a stopped job can still be handed back.
	calling, hangUp := context.WithCancel(context.WithoutCancel(working))
	var background sync.WaitGroup
	defer background.Wait()
	defer hangUp()
	defer context.AfterFunc(working, func() { time.AfterFunc(farewell, hangUp) })()

	running, stop := context.WithCancel(working)
	defer stop()
	background.Go(func() {
		r.hold(calling, a)
		stop()
	})
	events := newOutbox()
	uploaded := make(chan error, 1)
	background.Go(func() {
		uploaded <- events.deliver(func(batch []job.Event) error {
			return r.client.persist(calling, call{path: a.LeasePath() + protocol.EventsPath, in: batch})
		})
		stop()
	})

	outcome := r.execute(running, a, events.add)
	events.close()
	report := call{path: a.LeasePath() + protocol.FinishPath, in: outcome}
	if outcome.Cause.Code == job.Interrupted {
		report = call{path: a.LeasePath() + protocol.ReleasePath}
	}
	err := <-uploaded
	if err == nil {
		err = r.client.persist(calling, report)
	}
	if err != nil {
		log.Warn("dropped a job", "error", err)
		return
	}
	log.Info("finished a job", "class", outcome.Class, "reason", outcome.Cause.Code)
}

// hold keeps the lease, and returns once the server says that it is lost.
// A server that is out of reach says nothing, so a restart does not disturb the job.
func (r runner) hold(ctx context.Context, a protocol.Assignment) {
	for {
		if r.client.persist(ctx, call{path: a.LeasePath() + protocol.HoldPath, timeout: a.LeaseFor / 2}) != nil {
			return
		}
	}
}

func (r runner) execute(ctx context.Context, a protocol.Assignment, emit func(job.Event)) job.Outcome {
	dir, env := r.settings.Dir, r.settings.Environment
	work, err := workspace.Open(filepath.Join(dir, "workspaces", strconv.FormatInt(a.Repository, 10)), env.Phases)
	if err != nil {
		return job.Ending(job.Cause{Code: job.RunnerFault, Output: err.Error()}, a.Spec.Budget.Spent)
	}
	defer work.Close()
	return pipeline.Execute(ctx, a.Spec, pipeline.Host{
		Workspace: work, Environment: env,
		LogDir: filepath.Join(dir, "logs", fmt.Sprintf("run%d-lease%d", a.Run, a.Lease)),
		Source: func(ctx context.Context) (workspace.Source, error) {
			var source protocol.Source
			err := r.client.persist(ctx, call{path: a.LeasePath() + protocol.SourcePath, out: &source, patience: sourcePatience})
			return workspace.Source{URL: source.URL, Token: source.Token}, err
		},
	}, emit)
}
