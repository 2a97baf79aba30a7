package message

import (
	"cmp"
	"fmt"
	"strings"

	"nextact/pipeline/job"
)

const (
	// maxTitle is GitHub's limit.
	maxTitle = 256
	// listShare keeps each of a pull request's two lists well within GitHub's 65,536 characters.
	listShare    = 28000
	maxCriterion = 1000
)

// Title is an issue's title as that of a commit or pull request, where it can close nothing.
func Title(title string) string {
	return cut(cmp.Or(inert(oneLine(title)), "nextact"), maxTitle)
}

// CommitMessage names the issue without closing it: that is for the pull request to do.
func CommitMessage(title string, issue int) string {
	return fmt.Sprintf("%s\n\nFor #%d.\n", Title(title), issue)
}

// PullRequest is the body of a verified change's pull request.
func (a Audience) PullRequest(issue int, brief job.Brief, outcome job.Outcome) string {
	say := a.Language.say
	var criteria, phases []string
	for _, criterion := range brief.Criteria {
		criteria = append(criteria, "- "+prose(cut(criterion, maxCriterion)))
	}
	for _, phase := range outcome.Evidence.Phases {
		phases = append(phases, fmt.Sprintf("| %s | %s | %s | %s |",
			cell(code(phase.Name)), commandCell(phase.Command), a.Language.phaseResult(phase), duration(phase.Duration)))
	}
	parts := []string{
		fmt.Sprintf("Closes #%d", issue), // GitHub knows the keyword only in English
		say("pull.criteria", nil), a.Language.list(criteria),
		say("pull.evidence", nil), say("pull.table", nil) + "\n| --- | --- | --- | --- |\n" + a.Language.list(phases),
		say("pull.figures", factsOf(outcome, a.Label)),
	}
	parts = a.withDiagnosis(parts, outcome)
	return strings.Join(parts, "\n\n") + "\n"
}

func commandCell(command string) string {
	var spans []string
	for line := range strings.Lines(inert(command)) {
		if strings.TrimSpace(line) != "" {
			spans = append(spans, cell(code(line)))
		}
	}
	return strings.Join(spans, "<br>")
}

// list joins as many lines as fit, and counts the rest.
func (l Language) list(lines []string) string {
	size := 0
	for i, line := range lines {
		if size += len([]rune(line)) + 1; size > listShare {
			return strings.Join(lines[:i], "\n") + "\n\n" + l.say("pull.more", len(lines)-i)
		}
	}
	return strings.Join(lines, "\n")
}

func (l Language) phaseResult(phase job.PhaseResult) string {
	switch {
	case phase.TimedOut:
		return l.say("phase.timed_out", nil)
	case phase.Failed():
		return l.say("phase.failed", phase.Exit)
	default:
		return l.say("phase.passed", nil)
	}
}
