package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/adrg/xdg"

	"nextact/app/message"
	"nextact/pipeline"
	"nextact/pipeline/job"
	"nextact/pipeline/workspace"
)

type runCommand struct {
	Issue string `arg:"" help:"The issue, as Markdown. An opening '# heading' is its title."`
	Out   string `required:"" type:"path" placeholder:"DIR" help:"Where to write the result, the patch and the logs."`
	format
	passthrough
}

// localRun is what `nextact run` has to report.
type localRun struct {
	outcome job.Outcome
	patch   []byte
	branch  string
}

func (c runCommand) Run(ctx context.Context) error {
	issue, err := readIssue(c.Issue)
	if err != nil {
		return err
	}
	env, err := c.environment()
	if err != nil {
		return err
	}
	repo, err := openRepository(ctx)
	if err != nil {
		return err
	}
	out := outFolder(c.Out)
	if err := out.clear(); err != nil {
		return usageError{err}
	}
	if repo.hasEdits(ctx) {
		fmt.Fprintln(os.Stderr, "note: the run starts from HEAD, without your uncommitted changes")
	}

	settings, mistake := repo.config(ctx)
	brief, refusal := pipeline.Gate(issue.title(settings), issue.body, settings)
	var run localRun
	switch {
	case mistake != nil:
		run.outcome = job.Ending(mistake.Cause(), job.Spending{})
	case refusal != nil:
		run.outcome = job.Ending(*refusal, job.Spending{})
	default:
		run, err = executeLocally(ctx, repo, pipeline.NewSpec(brief, repo.head, settings), pipeline.Host{Environment: env, LogDir: out.logs()})
		if err != nil {
			run.outcome = run.outcome.Because(job.Cause{Code: job.RunnerFault, Output: err.Error()})
		}
	}

	comment := audienceOf(brief, settings).Ending(run.outcome, message.Where{Branch: run.branch})
	if err := out.write(run, comment); err != nil {
		return err
	}
	return cmp.Or(c.print(resultOf(run), comment), error(verdict(run.outcome.Class)))
}

// executeLocally returns what there is of the run even with an error, so that a verified patch is not lost.
func executeLocally(ctx context.Context, repo repository, spec job.Spec, host pipeline.Host) (run localRun, err error) {
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(repo.root)))[:12]
	if host.Workspace, err = workspace.Open(filepath.Join(xdg.CacheHome, "nextact", name), host.Environment.Phases); err != nil {
		return run, err
	}
	defer host.Workspace.Close()
	host.Source = func(context.Context) (workspace.Source, error) {
		return workspace.Source{URL: repo.root, Shallow: repo.isPartial(ctx)}, nil
	}

	run.outcome = pipeline.Execute(ctx, spec, host, func(event job.Event) {
		if line := message.Progress(event); line != "" {
			fmt.Fprintln(os.Stderr, line)
		}
	})
	change := run.outcome.Change
	if change == nil {
		return run, nil
	}
	ctx = context.WithoutCancel(ctx) // an interrupted run still leaves its patch
	var patch bytes.Buffer
	if err := host.Workspace.Patch(ctx, change, &patch); err != nil {
		return run, err
	}
	run.patch = patch.Bytes()
	if redactor := host.Environment.Redactor(); run.outcome.Class != job.Verified {
		if redactor.Knows(run.patch) {
			run.patch = []byte(redactor.String(patch.String()))
		}
		return run, nil
	}

	commit, err := host.Workspace.Commit(ctx, change, message.Title(spec.Brief.Title)+"\n")
	if err != nil {
		return run, err
	}
	branch := job.BranchName(slug(spec.Brief.Title, commit), repo.hasBranch(ctx, job.BranchFolder))
	if err := repo.addBranch(ctx, branch, host.Workspace.Mirror(), commit); err != nil {
		return run, fmt.Errorf("the change is verified and is in change.patch, but making its branch failed: %w", err)
	}
	run.branch = branch
	return run, nil
}

var slugWord = regexp.MustCompile(`[a-z0-9]{1,20}`)

func slug(title string, commit job.Commit) string {
	return strings.Join(append(slugWord.FindAllString(strings.ToLower(title), 6), string(commit[:8])), "-")
}
