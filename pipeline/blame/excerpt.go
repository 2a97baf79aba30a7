package blame

import (
	"fmt"
	"strings"
)

// MaxExcerpt bounds the part of a log that is put before the agent.
const MaxExcerpt = 6000

const (
	// errorShare of an excerpt goes to the first errors, and the rest to the log's end.
	errorShare = 3800
	// maxLine clips the lines of a log that is too long to show whole.
	maxLine     = 600
	linesBefore = 2
	linesAfter  = 8
	gapNote     = "[%d lines left out]\n"
	gapNoteSize = 32
)

// errorMarks are how compilers, linters and test runners begin a failure.
var errorMarks = []string{
	"error:", "Error:", "error[", "error TS", "ERROR", "FAIL", "panic:", "panicked at", "fatal", "Fatal",
	"Traceback", "Exception", "not ok ", "✗", "✘", "❌", "●",
}

type line struct {
	number int
	text   string
}

// excerpt collects a log's first errors, with the lines around them, and its last lines.
type excerpt struct {
	count int
	// whole is the log itself for as long as it fits.
	whole      []byte
	errors     []line
	errorBytes int
	following  int
	last       []line
	lastBytes  int
}

func (e *excerpt) add(raw []byte, telling bool) {
	if len(e.whole) <= MaxExcerpt {
		e.whole = append(e.whole, raw...)
	}
	e.count++
	next := line{e.count, string(raw)}
	if len(raw) > maxLine {
		next.text = string(raw[:maxLine]) + "…\n"
	}
	e.last, e.lastBytes = append(e.last, next), e.lastBytes+len(next.text)
	for e.lastBytes > MaxExcerpt {
		e.last, e.lastBytes = e.last[1:], e.lastBytes-len(e.last[0].text)
	}

	switch {
	case e.errorBytes >= errorShare:
	case telling || containsAny(raw, errorMarks):
		e.following = linesAfter
		for _, around := range e.last[max(0, len(e.last)-1-linesBefore):] {
			e.keep(around)
		}
	case e.following > 0:
		e.following--
		e.keep(next)
	}
}

func (e *excerpt) keep(l line) {
	if gap := l.number - e.lastKept(); gap > 0 && e.errorBytes < errorShare {
		e.errors, e.errorBytes = append(e.errors, l), e.errorBytes+len(l.text)
		if gap > 1 {
			e.errorBytes += gapNoteSize
		}
	}
}

func (e *excerpt) lastKept() int {
	if len(e.errors) == 0 {
		return 0
	}
	return e.errors[len(e.errors)-1].number
}

func (e *excerpt) String() string {
	text := string(e.whole)
	if len(text) > MaxExcerpt {
		text = e.shortened()
	}
	return strings.TrimRight(strings.ToValidUTF8(text, "?"), "\n")
}

func (e *excerpt) shortened() string {
	from, room := len(e.last), MaxExcerpt-e.errorBytes-gapNoteSize
	for from > 0 && e.last[from-1].number > e.lastKept() && len(e.last[from-1].text) <= room {
		from--
		room -= len(e.last[from].text)
	}
	var text strings.Builder
	previous := 0
	for _, l := range append(e.errors, e.last[from:]...) {
		if skipped := l.number - previous - 1; skipped > 0 {
			fmt.Fprintf(&text, gapNote, skipped)
		}
		text.WriteString(l.text)
		previous = l.number
	}
	return text.String()
}
