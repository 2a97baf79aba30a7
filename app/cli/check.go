package cli

import (
	"cmp"
	"context"
	"strings"

	"nextact/app/message"
	"nextact/pipeline"
	"nextact/pipeline/config"
	"nextact/pipeline/job"
)

// okClass is the `class` of a check that found nothing wrong.
const okClass job.Class = "ok"

type checkCommand struct {
	Issue  checkIssueCommand  `cmd:"" help:"Say whether an issue has completion criteria."`
	Config checkConfigCommand `cmd:"" help:"Validate .github/nextact.yml as it is saved."`
}

type checkIssueCommand struct {
	File string `arg:"" help:"The issue, as Markdown."`
	format
}

func (c checkIssueCommand) Run(ctx context.Context) error {
	issue, err := readIssue(c.File)
	if err != nil {
		return err
	}
	settings, mistake := workingConfig(ctx)
	if mistake != nil && mistake != config.ErrMissing {
		return mistake
	}
	brief, refusal := pipeline.Gate(issue.title(settings), issue.body, settings)
	result := struct {
		Class    job.Class `json:"class"`
		Reason   job.Code  `json:"reason"`
		Criteria []string  `json:"criteria"`
	}{Class: okClass, Criteria: append([]string{}, brief.Criteria...)}
	if refusal == nil {
		return c.print(result, "- "+strings.Join(brief.Criteria, "\n- ")+"\n")
	}
	outcome := job.Ending(*refusal, job.Spending{})
	result.Class, result.Reason = outcome.Class, refusal.Code
	return cmp.Or(c.print(result, audienceOf(brief, settings).Ending(outcome, message.Where{})), error(verdict(outcome.Class)))
}

func audienceOf(brief job.Brief, settings config.Config) message.Audience {
	return message.Audience{Language: message.LanguageFor(settings.Language, brief.Title, brief.Body), Label: settings.Label}
}

type checkConfigCommand struct {
	format
}

func (c checkConfigCommand) Run(ctx context.Context) error {
	result := struct {
		Class  job.Class `json:"class"`
		Reason job.Code  `json:"reason"`
		*job.Problem
	}{Class: okClass}
	_, mistake := workingConfig(ctx)
	if mistake == nil {
		return c.print(result, config.Path+" is valid\n")
	}
	cause := mistake.Cause()
	result.Class, result.Reason, result.Problem = cause.Code.Class(), cause.Code, cause.Problem
	return cmp.Or(c.print(result, mistake.Error()+"\n"), error(verdict(result.Class)))
}
