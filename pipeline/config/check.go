package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/syntax"

	"nextact/pipeline/job"
)

// maxNameLength is GitHub's limit for a label, and ours for a phase's name.
const maxNameLength = 50

// normalise removes differences that mean nothing.
func (c *Config) normalise() {
	c.Label = strings.TrimSpace(c.Label)
	for _, word := range []*string{&c.Language, &c.Agent.Use, &c.Draft} {
		*word = strings.ToLower(strings.TrimSpace(*word))
	}
	for i, tag := range c.Runner {
		c.Runner[i] = strings.ToLower(strings.TrimSpace(tag))
	}
}

// checker keeps the first mistake.
type checker struct {
	keys    keys
	mistake *Error
}

func (k *checker) need(holds bool, path, format string, args ...any) {
	if !holds && k.mistake == nil {
		k.mistake = errorAt(k.keys.line(path), "%s %s", path, fmt.Sprintf(format, args...))
	}
}

func (k *checker) oneOf(path, value string, allowed ...string) {
	k.need(slices.Contains(allowed, value), path, "must be %s, not %q", strings.Join(allowed, " or "), value)
}

func (k *checker) name(path, value string) {
	k.need(strings.TrimSpace(value) != "", path, "is missing")
	k.need(utf8.RuneCountInString(value) <= maxNameLength, path, "is longer than %d characters", maxNameLength)
	k.need(!strings.ContainsFunc(value, unicode.IsControl), path, "must be one line")
}

func (k *checker) script(path, value string) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(value), "")
	if mistake, ok := errors.AsType[syntax.ParseError](err); ok {
		err = errors.New(mistake.Text) // its position is within the script, not the file
	}
	k.need(err == nil, path, "is not valid bash: %v", err)
	k.need(err != nil || len(parsed.Stmts) > 0, path, "must give a command")
}

func (k *checker) list(path string, values []string) {
	k.need(!slices.Contains(values, ""), path, "has an empty entry")
}

func (k *checker) globs(path string, patterns []string) {
	k.list(path, patterns)
	for _, pattern := range patterns {
		k.need(doublestar.ValidatePattern(pattern) && !strings.HasPrefix(pattern, "!"), path, "has %q, which is not a valid glob", pattern)
	}
}

func (c Config) check(keys keys) *Error {
	k := &checker{keys: keys}
	k.name("label", c.Label)
	k.need(!job.IsStateLabel(c.Label), "label", "must not be one of the labels that nextact sets")
	k.oneOf("language", c.Language, "auto", "en", "ja")
	k.list("runner", c.Runner)
	k.list("requires", c.Requires)
	k.list("criteria.headings", c.Criteria.Headings)
	k.globs("protect", c.Protect)
	k.globs("allow", c.Allow)
	c.Agent.check(k)
	c.checkPhases(k)

	k.need(c.Limits.Files > 0, "limits.files", "must be at least 1")
	k.need(c.Limits.Lines > 0, "limits.lines", "must be at least 1")
	k.need(c.Limits.Attempts > 0, "limits.attempts", "must be at least 1")
	k.need(c.Limits.Time > 0, "limits.time", "must be a length of time such as 3h")
	k.need(c.Limits.CostUSD > 0 && !math.IsInf(c.Limits.CostUSD, 1), "limits.cost_usd", "must be a number above 0")

	k.need(!c.Review.Enabled, "review.enabled", "can only be false: review is not built yet")
	k.need(!c.Plan, "plan", "can only be false: planning is not built yet")
	k.need(c.Draft == "always", "draft", "can only be always: auto is not built yet")
	return k.mistake
}

func (a Agent) check(k *checker) {
	k.need(a.Use != "codex", "agent.use", "cannot be codex, which is not built yet")
	k.oneOf("agent.use", a.Use, UseClaude, UseCommand)
	if a.Use == UseCommand {
		k.script("agent.command", a.Command)
		k.need(a.Models.Implement == "", "agent.models.implement", "has no effect with `use: command`")
	} else {
		k.need(a.Command == "", "agent.command", "has no effect without `use: command`")
	}
}

func (c Config) checkPhases(k *checker) {
	if c.Setup != "" {
		k.script("setup", c.Setup)
	}
	k.need(len(c.Phases) > 0, "phases", "must list at least one phase, such as {name: test, run: make test}")
	for i, phase := range c.Phases {
		at := fmt.Sprintf("phases[%d]", i)
		k.name(at+".name", phase.Name)
		named := func(other Phase) bool { return strings.EqualFold(other.Name, phase.Name) }
		k.need(!slices.ContainsFunc(c.Phases[:i], named), at+".name", "repeats %q", phase.Name)
		k.need(c.Setup == "" || !named(Phase{Name: job.SetupStep}), at+".name", "cannot be setup when the key `setup` is used")
		k.script(at+".run", phase.Run)
	}
}
