// Package config reads a repository's .github/nextact.yml.
package config

import (
	"slices"
	"time"

	"nextact/pipeline/job"
)

// Path is where a repository keeps its configuration.
const Path = ".github/nextact.yml"

// The values of `agent.use`.
const (
	UseClaude  = "claude"
	UseCommand = "command"
)

// Config is the file, with defaults in place of what it leaves out.
type Config struct {
	Label    string   `yaml:"label"`
	Language string   `yaml:"language"`
	Runner   []string `yaml:"runner"`
	Agent    Agent    `yaml:"agent"`
	Requires []string `yaml:"requires"`
	Setup    string   `yaml:"setup"`
	Phases   []Phase  `yaml:"phases"`
	Limits   Limits   `yaml:"limits"`
	Criteria Criteria `yaml:"criteria"`
	Protect  []string `yaml:"protect"`
	Allow    []string `yaml:"allow"`
	// These three accept only the value that describes what nextact does.
	Review Review `yaml:"review"`
	Draft  string `yaml:"draft"`
	Plan   bool   `yaml:"plan"`
}

// Agent says which agent does the work.
type Agent struct {
	Use     string `yaml:"use"`
	Command string `yaml:"command"`
	Models  Models `yaml:"models"`
}

// Models names a model for each role. Empty leaves the choice to the agent.
type Models struct {
	Implement string `yaml:"implement"`
}

// Phase is one check that a change must pass.
type Phase struct {
	Name string `yaml:"name"`
	Run  string `yaml:"run"`
	// Timeout of 0 leaves the run's time limit as the only one.
	Timeout Duration `yaml:"timeout"`
}

// Limits is job.Limits as the file spells it.
type Limits struct {
	Files     Count    `yaml:"files"`
	Lines     Count    `yaml:"lines"`
	SamePhase Count    `yaml:"same_phase"`
	Attempts  Count    `yaml:"attempts"`
	Time      Duration `yaml:"time"`
	CostUSD   float64  `yaml:"cost_usd"`
}

// Criteria adds to the headings that the criteria gate knows.
type Criteria struct {
	Headings []string `yaml:"headings"`
}

// Review is the second agent's settings.
type Review struct {
	Enabled bool `yaml:"enabled"`
}

// Default is the configuration of a file that sets nothing. It has no phases.
func Default() Config {
	return Config{
		Label:    "nextact",
		Language: "auto",
		Agent:    Agent{Use: UseClaude},
		Limits:   Limits{Files: 30, Lines: 1000, SamePhase: 2, Attempts: 6, Time: Duration(3 * time.Hour), CostUSD: 20},
		Draft:    "always",
	}
}

// JobLimits returns the limits of a run.
func (c Config) JobLimits() job.Limits {
	l := c.Limits
	return job.Limits{
		Files: int(l.Files), Lines: int(l.Lines), SamePhase: int(l.SamePhase), Attempts: int(l.Attempts),
		Time: time.Duration(l.Time), CostUSD: l.CostUSD,
	}
}

// Round returns what runs on each tree, in order: setup, if there is one, and the phases.
func (c Config) Round() []Phase {
	if c.Setup == "" {
		return c.Phases
	}
	return slices.Concat([]Phase{{Name: job.SetupStep, Run: c.Setup}}, c.Phases)
}

// PathRules returns the repository's own rules. They protect the scripts that it has nextact run.
func (c Config) PathRules() job.PathRules {
	protect := slices.Concat(c.Protect, scriptsIn(c.Agent.Command))
	for _, phase := range c.Round() {
		protect = append(protect, scriptsIn(phase.Run)...)
	}
	slices.Sort(protect)
	return job.PathRules{Protect: slices.Compact(protect), Allow: c.Allow}
}
