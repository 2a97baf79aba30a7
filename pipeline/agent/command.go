package agent

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"nextact/pipeline/job"
	"nextact/pipeline/process"
)

// verdicts are the exit codes with which a command may end the run in a class.
var verdicts = map[int]job.Code{
	job.InputInsufficient.ExitCode():    job.AgentNeedsInput,
	job.ScopeTooLarge.ExitCode():        job.AgentFindsTooMuch,
	job.EnvironmentFailure.ExitCode():   job.AgentEnvironment,
	job.ForbiddenChange.ExitCode():      job.AgentForbidden,
	job.ImplementationFailed.ExitCode(): job.AgentGaveUp,
}

// command is an agent given as a shell command.
type command struct {
	script string
	dir    string
	env    process.Env
}

// Check passes: what a script needs is known only by running it, or from `requires`.
func (command) Check(context.Context, Exec) (*job.Cause, error) { return nil, nil }

func (c command) Implement(ctx context.Context, exec Exec, request Request) (Result, error) {
	var stdout, stderr tail
	ran, err := exec(ctx, process.Command{
		Args:  []string{"bash", "--noprofile", "--norc", "-c", c.script},
		Dir:   c.dir,
		Env:   c.env.With("NEXTACT_ROLE=implement", "NEXTACT_ATTEMPT="+strconv.Itoa(request.Attempt)),
		Stdin: strings.NewReader(request.Task + request.Failure), Stdout: &stdout, Stderr: &stderr,
	})
	result := Result{Diagnosis: diagnosisIn(string(stdout))}
	if err != nil || ran.Exit == 0 {
		return result, err
	}
	result.Cause = &job.Cause{Code: cmp.Or(verdicts[ran.Exit], job.AgentCrashed), Exit: ran.Exit, Output: stderr.lastWords()}
	return result, nil
}
