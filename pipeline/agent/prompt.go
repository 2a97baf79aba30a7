package agent

import (
	_ "embed"
	"strings"
	"text/template"

	"nextact/pipeline/config"
	"nextact/pipeline/job"
)

//go:embed prompt.tmpl
var promptSource string

var prompts = template.Must(template.New("").Funcs(template.FuncMap{
	"join": strings.Join,
	"item": func(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") },
}).Parse(promptSource))

// Task is all that the agent is told before it starts.
type Task struct {
	Brief     job.Brief
	Phases    []config.Phase
	Protected []string
	Allowed   []string
	Limits    job.Limits
}

// Prompt words the task.
func (t Task) Prompt() (string, error) { return render("task", t) }

// Failure is what the agent is told after its change has failed a phase.
type Failure struct {
	Phase job.PhaseResult
	// Excerpt is the log's own lines, and LogPath has them all.
	Excerpt string
	LogPath string
}

// Prompt words the failure.
func (f Failure) Prompt() (string, error) { return render("failure", f) }

func render(name string, data any) (string, error) {
	var prompt strings.Builder
	err := prompts.ExecuteTemplate(&prompt, name, data)
	return prompt.String(), err
}
