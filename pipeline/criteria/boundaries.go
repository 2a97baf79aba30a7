package criteria

import "strings"

// isHeading reports whether the line l, read as h, opens a section here.
func (o *outline) isHeading(h heading, l line) bool {
	switch {
	case l.boxed && l.level == 0:
		return false
	case l.isListItem() && o.current().topic == nonGoalsTopic && !o.current().line.isListItem():
		return false // "- Acceptance tests" is then one of the non-goals
	case h.topic == criteriaTopic || h.topic == nonGoalsTopic:
		return true
	case stepOf(l.text) != noStep:
		return false
	case h.style == markdownStyle || h.style == summaryStyle:
		return true
	case l.marker != "":
		return false
	case h.topic == otherTopic:
		return true
	case h.topic == groupTopic && h.rest != "", !isTitle(h.title), announcesList(l.text):
		return false
	case h.rest == "" && (h.style == boldStyle || strings.HasPrefix(l.text, "【")):
		return true
	case h.style == plainStyle:
		return h.rest == "" && endsInColon(l.text) && o.current().style == plainStyle
	}
	// "■ Export" and "**Export:** …" are headings only where the criteria's is written so.
	return h.style == o.current().style && o.current().line.marker == ""
}

// isSiblingOrAbove reports whether the heading h, on line l, ends the section s.
func (o *outline) isSiblingOrAbove(h heading, l line, s section) bool {
	switch {
	case s.details < o.details:
		return false
	case s.style == markdownStyle:
		return l.level > 0 && l.level <= s.line.level
	case s.style == summaryStyle:
		return false
	case s.style == ruleStyle:
		return true
	case h.topic == groupTopic && s.topic == criteriaTopic && l.level == 0:
		return false
	case l.isListItem() && l.depth > s.line.depth:
		return false
	case h.topic == otherTopic && h.style == plainStyle && h.rest != "" && s.style != plainStyle:
		return false // a remark between two items
	}
	return l.level > 0 || h.style == s.style || s.style == plainStyle || h.topic == otherTopic
}

// closeEndedBy closes the sections that end without another heading.
func (o *outline) closeEndedBy(l line) {
	isItem := l.marker != ""
	isParagraph := l.kind == textLine && l.first && !isItem && l.depth == 0 && stepOf(l.text) == noStep
	o.closeFrom(func(s section) bool {
		switch {
		case s.style == markdownStyle || s.style == summaryStyle:
			return false
		case s.line.isListItem():
			return isItem && (l.depth < s.line.depth || l.depth == s.line.depth && l.marker == s.line.marker) ||
				isParagraph && (s.hasList || s.rest != "")
		case s.line.marker == "" && s.line.depth > 0:
			return l.depth < s.line.depth || isItem && l.depth == s.line.depth
		case s.rest != "":
			return isParagraph || l.first && s.topic == otherTopic
		}
		return isParagraph && s.hasList && s.style == plainStyle
	})
}
