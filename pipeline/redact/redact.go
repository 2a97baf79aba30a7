// Package redact keeps secrets out of text that leaves the runner.
package redact

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Mask stands in for a secret.
const Mask = "[redacted]"

const (
	// minSecretLength keeps values such as "1" or "true" from masking half of a log.
	minSecretLength = 8
	// minTellingLength keeps a password such as "postgres" from counting as a leak wherever that word stands.
	minTellingLength = 16
)

// Each shape starts with literal text, which lets the regexp engine skip ahead to it.
var shapes = []*regexp.Regexp{
	regexp.MustCompile(`gh[pousr]_[A-Za-z0-9][A-Za-z0-9._-]{29,}`),
	regexp.MustCompile(`github_pat_[A-Za-z0-9_]{20,}`),
	regexp.MustCompile(`sk-(?:ant|proj|svcacct)-[A-Za-z0-9_-]{12,}`),
	regexp.MustCompile(`nx[rj]_[A-Z2-7]{26}`),
	regexp.MustCompile(`AKIA[A-Z0-9]{16}`),
	regexp.MustCompile(`xox[abeprs]-[A-Za-z0-9-]{10,}`),
}

// Redactor masks known values and whatever is shaped like a well-known token.
type Redactor struct {
	values [][]byte
}

// New returns a Redactor for these secrets. A secret of several lines is masked line by line.
func New(secrets ...string) Redactor {
	var r Redactor
	for _, secret := range secrets {
		for line := range strings.Lines(secret) {
			if line = strings.TrimSpace(line); len(line) >= minSecretLength {
				r.values = append(r.values, []byte(line))
			}
		}
	}
	return r
}

// Knows reports whether text holds a known value that cannot be there by chance.
func (r Redactor) Knows(text []byte) bool {
	return slices.ContainsFunc(r.values, func(value []byte) bool {
		return len(value) >= minTellingLength && bytes.Contains(text, value)
	})
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[ -/]*[@-~]`)

// Printable drops terminal colours and control characters, but keeps line ends and tabs.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, terminalCodes.ReplaceAllString(strings.ToValidUTF8(text, "?"), ""))
}

// String returns text as a reader would see it, with its secrets masked.
// What does not print goes first, as it could part a secret that the reader then sees whole.
func (r Redactor) String(text string) string {
	raw := []byte(Printable(text))
	return string(masked(raw, r.find(raw)))
}

type span struct{ start, end int }

// find returns where the secrets are, in order, with overlapping ones joined.
func (r Redactor) find(text []byte) []span {
	var found []span
	for _, value := range r.values {
		for from := 0; ; {
			at := bytes.Index(text[from:], value)
			if at < 0 {
				break
			}
			found = append(found, span{from + at, from + at + len(value)})
			from += at + len(value)
		}
	}
	for _, shape := range shapes {
		for _, match := range shape.FindAllIndex(text, -1) {
			found = append(found, span{match[0], match[1]})
		}
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })

	var joined []span
	for _, next := range found {
		if last := len(joined) - 1; last >= 0 && next.start < joined[last].end {
			joined[last].end = max(joined[last].end, next.end)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

func masked(text []byte, secrets []span) []byte {
	out, from := make([]byte, 0, len(text)), 0
	for _, secret := range secrets {
		out = append(append(out, text[from:secret.start]...), Mask...)
		from = secret.end
	}
	return append(out, text[from:]...)
}
