// Package runner is the daemon that takes jobs from a server. It only ever dials out.
package runner

import (
	"context"
	"fmt"
	"log/slog"

	"golang.org/x/sync/errgroup"

	"nextact/app/protocol"
	"nextact/pipeline"
)

// Settings are the choices of the runner's admin.
type Settings struct {
	// Dir holds the identity, the workspaces and the logs.
	Dir string
	// Slots is how many jobs may run at once.
	Slots       int
	Environment pipeline.Environment
}

type runner struct {
	settings Settings
	client   client
	log      *slog.Logger
}

// Run takes jobs until accepting ends, and returns when those that it has are done.
// If working ends too, they are stopped and handed back.
func Run(accepting, working context.Context, settings Settings, log *slog.Logger) error {
	id, err := readIdentity(settings.Dir)
	if err != nil {
		return err
	}
	settings.Environment.Secrets = append(settings.Environment.Secrets, id.Credential)
	r := runner{settings: settings, client: client{server: id.Server, credential: id.Credential, log: log}, log: log}
	log.Info("waiting for jobs", "runner", id.Name, "server", id.Server, "tags", id.Tags, "slots", settings.Slots)

	slots, accepting := errgroup.WithContext(accepting)
	for range settings.Slots {
		slots.Go(func() error {
			for accepting.Err() == nil {
				var assignment protocol.Assignment
				err := r.client.persist(accepting, call{path: protocol.ClaimPath, out: &assignment, timeout: protocol.MaxLease / 2})
				if err != nil && accepting.Err() == nil {
					return fmt.Errorf("asking for jobs as %q: %w", id.Name, err)
				}
				if assignment.Run != 0 {
					r.serve(working, assignment)
				}
			}
			return nil
		})
	}
	return slots.Wait()
}
