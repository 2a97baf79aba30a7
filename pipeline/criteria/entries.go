package criteria

import (
	"slices"
	"strings"
)

// An entry is one list item, table row, scenario or paragraph.
type entry struct {
	lines []line
	step  step // how far its scenario has come
}

func groupEntries(lines []line) []entry {
	var entries []entry
	for _, l := range lines {
		if l.text == "" || l.kind == codeLine && featureLine().MatchString(l.text) {
			continue
		}
		s := stepOf(l.text)
		if startsCriterion(l.text) {
			s = titleStep
		}
		if len(entries) == 0 || !entries[len(entries)-1].continuesWith(l, s) {
			entries = append(entries, entry{})
		}
		e := &entries[len(entries)-1]
		e.lines = append(e.lines, l)
		if s != noStep && s != andStep {
			e.step = s
			if laterThen().MatchString(fold(l.text)) {
				e.step = thenStep
			}
		}
	}
	return entries
}

func (e entry) continuesWith(l line, s step) bool {
	head, last := e.lines[0], e.lines[len(e.lines)-1]
	switch {
	case s == titleStep:
		return false
	case e.step != noStep && s != noStep:
		// Within a titled scenario, only a second Given starts over.
		return s > e.step || !l.first && s != givenStep
	case e.step > titleStep && (len(words(last.text)) == 1 || l.kind == tableRow && head.kind != tableRow):
		return true // the text of a bare keyword, or a table of examples
	case l.marker != "" || l.kind == tableRow || l.level > 0:
		return false
	case l.kind == codeLine && l.first:
		return s == noStep
	}
	return !l.first || head.level > 0 || head.marker != "" && l.depth >= head.depth
}

func (e entry) text() string {
	texts := make([]string, len(e.lines))
	for i, l := range e.lines {
		texts[i] = strings.TrimSuffix(l.text, `\`)
	}
	return strings.Join(texts, " ")
}

// isReal reports whether an author wrote something of their own in the entry.
func (e entry) isReal() bool {
	lines := e.lines
	if e.step > titleStep && stepOf(lines[0].text) == titleStep && len(lines) > 1 {
		lines = lines[1:] // a title does not make up for blank steps
	}
	return !isPlaceholder(e.text()) && slices.ContainsFunc(lines, func(l line) bool { return !isPlaceholder(l.text) })
}

var (
	announcement = pattern(announcements...)
	innerStop    = pattern(`[.!] +\p{Lu}`, `。.`)
)

// announcesList reports whether the text only says that the criteria follow.
func announcesList(text string) bool {
	return announcement().MatchString(fold(text))
}

// introduces reports whether the entry says nothing without the ones below it.
func (e entry) introduces(hasChildren bool) bool {
	text, head := e.text(), e.lines[0]
	switch {
	case innerStop().MatchString(text):
		return false
	case endsInColon(text), head.marker == "" && announcesList(text):
		return true
	case head.level > 0 && len(e.lines) == 1 && hasChildren:
		return true
	}
	return hasChildren && isTitle(text)
}

// realTexts returns the entries that say something, and whether any of the
// others was a placeholder.
func realTexts(entries []entry) (texts []string, placeholders bool) {
	keptDepth := 0 // of the nearest kept entry below, while it may be a child
	for i, e := range slices.Backward(entries) {
		head := e.lines[0]
		hasChildren := i+1 < len(entries) && entries[i+1].lines[0].depth > head.depth
		isParent := head.marker != "" && keptDepth > head.depth
		switch {
		case !e.isReal():
			placeholders = true
			keptDepth = min(keptDepth, head.depth)
		case isParent || !e.introduces(hasChildren):
			texts = append(texts, e.text())
			keptDepth = head.depth
		}
	}
	slices.Reverse(texts)
	return texts, placeholders
}
