package config

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
)

// hints name what copying and typing leave in a line, and the parser's message does not show.
var hints = []struct {
	sign *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile("^```"), "remove the Markdown code fence"},
	{regexp.MustCompile(`[\x{a0}\x{3000}]`), "the line has a no-break or full-width space; type an ordinary one"},
}

func withHint(mistake *Error, text string) *Error {
	lines := strings.Split(text, "\n")
	for _, hint := range hints {
		if 0 < mistake.Line && mistake.Line <= len(lines) && hint.sign.MatchString(lines[mistake.Line-1]) {
			return errorAt(mistake.Line, "%s (%s)", mistake.Text, hint.text)
		}
	}
	return mistake
}

// explain rewords the YAML library's error, which speaks of Go's types.
func explain(err error) *Error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	theirs, ok := errors.AsType[yaml.Error](err)
	if !ok || theirs.GetToken() == nil {
		return errorAt(0, "%v", err)
	}
	at := theirs.GetToken()
	if _, unknown := errors.AsType[*yaml.UnknownFieldError](err); unknown {
		return errorAt(at.Position.Line, "unknown key %q", at.Value)
	}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		return errorAt(at.Position.Line, "expected %s here", describe(mismatch.DstType.Kind()))
	}
	return errorAt(at.Position.Line, "%s", theirs.GetMessage())
}

func describe(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	default:
		return "a single value"
	}
}
