package config

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nextact/pipeline/job"
)

const (
	// MaxBytes bounds the file.
	MaxBytes = 64 << 10
	// maxTokens bounds its nesting, with whose square the parser's time and memory grow.
	maxTokens = 5000
)

// Error is a mistake in the configuration.
type Error job.Problem

// Mistakes that are known without reading the file.
var (
	ErrMissing  = errorAt(0, "there is no such file; commit one that lists at least one phase")
	ErrTooLarge = errorAt(0, "the file is larger than the limit of %d KB", MaxBytes>>10)
)

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", Path, e.Text)
	}
	return fmt.Sprintf("%s:%d: %s", Path, e.Line, e.Text)
}

// Cause returns the ending that the mistake leads to.
func (e *Error) Cause() job.Cause {
	return job.Cause{Code: job.ConfigInvalid, Problem: (*job.Problem)(e)}
}

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Text: fmt.Sprintf(format, args...)}
}

// Parse reads and checks a configuration. With a mistake it returns the defaults and, where they
// can be read, the file's label and language: the mistake must still be reported to someone.
func Parse(source []byte) (Config, *Error) {
	if len(source) > MaxBytes {
		return Default(), ErrTooLarge
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	if err != nil {
		return Default(), errorAt(0, "%v", err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	config, mistake := parse(text)
	if mistake != nil {
		return salvage(text), withHint(mistake, text)
	}
	return config, nil
}

func parse(text string) (Config, *Error) {
	config := Default()
	body, mistake := onlyDocument(text)
	if mistake != nil {
		return config, mistake
	}
	// Unquoted, `run: ! grep TODO` would lose its "!", and pass where it should fail.
	if tags := ast.Filter(ast.TagType, body); len(tags) > 0 {
		return config, errorAt(lineOf(tags[0]), "YAML reads a leading ! as a tag; put the value in quotes")
	}
	keys := keysOf(body)
	if mistake := keys.refuseUnbuilt(); mistake != nil {
		return config, mistake
	}
	if err := yaml.NodeToValue(body, &config, yaml.DisallowUnknownField()); err != nil {
		return config, explain(err)
	}
	config.normalise()
	return config, config.check(keys)
}

func onlyDocument(text string) (ast.Node, *Error) {
	tokens := lexer.Tokenize(text)
	if len(tokens) > maxTokens {
		return nil, errorAt(0, "the file has more than %d words and marks, which is the limit", maxTokens)
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil, explain(err)
	}
	var body ast.Node
	for _, document := range file.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, errorAt(lineOf(document.Body), "a second YAML document begins here; remove the `---` above it")
		}
		body = document.Body
	}
	if body == nil {
		return nil, errorAt(0, "the file is empty; it must list at least one phase under `phases`")
	}
	return body, nil
}

var salvageable = regexp.MustCompile(`^(label|language):.{0,200}\n?$`)

// salvage reads line by line, as the file as a whole may not be YAML.
func salvage(text string) Config {
	config := Default()
	for line := range strings.Lines(text) {
		if !salvageable.MatchString(line) {
			continue
		}
		if read := config; yaml.Unmarshal([]byte(line), &read) == nil && read.Label != "" {
			config = read
		}
	}
	config.normalise()
	return config
}
