package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"text/tabwriter"

	"nextact/pipeline/job"
	"nextact/storage"
)

type runsCommand struct {
	List listRunsCommand `cmd:"" default:"withargs" help:"On the server: list the latest runs."`
	Log  logCommand      `cmd:"" help:"On the server: print a run's logs, as far as they have come."`
}

type listRunsCommand struct {
	Limit uint16 `default:"20" help:"How many runs to list."`
	database
	format
}

func (c listRunsCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.use(ctx, log, func(store *storage.Store) error {
		runs, err := store.RecentRuns(ctx, int(c.Limit))
		if err != nil {
			return err
		}
		rows := []string{"RUN\tISSUE\tSTATE\tCLASS\tREASON\tATTEMPTS\tCOST"}
		for _, r := range runs {
			rows = append(rows, fmt.Sprintf("%d\t%s#%d\t%s\t%s\t%s\t%d\t$%.2f", r.ID, r.Repository, r.Issue, r.State, r.Class, r.Reason, r.Attempts, r.CostUSD))
		}
		return c.print(runs, table(rows))
	})
}

type logCommand struct {
	ID int64 `arg:"" name:"run" help:"The run's number."`
	database
}

func (c logCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.use(ctx, log, func(store *storage.Store) error {
		if _, err := store.Run(ctx, c.ID); errors.Is(err, storage.ErrNotFound) {
			return usagef("there is no run %d; see `nextact runs`", c.ID)
		}
		return store.EachEvent(ctx, c.ID, func(event job.Event) (err error) {
			if event.Kind == job.StepStarted || event.Kind == job.AttemptStarted {
				_, err = fmt.Printf("--- attempt %d: %s\n", event.Attempt, event.Step)
			} else {
				_, err = os.Stdout.Write(event.Log)
			}
			return err
		})
	})
}

// table lines up rows whose cells are parted by tabs.
func table(rows []string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, strings.Join(rows, "\n"))
	_ = columns.Flush() // a strings.Builder cannot fail
	return text.String()
}
