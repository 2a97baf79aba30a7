package criteria

// A section is a heading whose text has not ended yet.
type section struct {
	heading
	line    line // the heading's own
	details int  // how many <details> it is in
	hasText bool
	hasList bool
}

// An outline follows the sections of a body and sorts its lines by topic.
type outline struct {
	names      names
	open       []section // outermost first
	details    int
	inSummary  bool
	hasHeading bool // a criteria heading was seen
	lines      map[topic][]line
}

// maxOpenSections keeps the work per line constant.
const maxOpenSections = 32

func readOutline(lines []line, own names) *outline {
	o := &outline{names: own, open: []section{{}}, lines: map[topic][]line{}}
	for i, l := range lines {
		switch {
		case l.kind == ruleLine:
			o.rule(l, i+1 < len(lines) && lines[i+1].marker != "")
		case l.kind != textLine:
			o.closeEndedBy(l)
			o.add(l)
		case l.text == detailsTag:
			o.details++
		case l.text == detailsEndTag:
			o.details = max(o.details-1, 0)
			o.closeFrom(func(s section) bool { return s.details > o.details })
		case l.text == summaryTag:
			o.inSummary = true
		default:
			o.read(l)
			o.inSummary = false
		}
	}
	return o
}

func (o *outline) current() *section { return &o.open[len(o.open)-1] }

func (o *outline) add(l line) {
	s := o.current()
	l.first = l.first || !s.hasText
	s.hasText = true
	s.hasList = s.hasList || l.marker != ""
	o.lines[s.topic] = append(o.lines[s.topic], l)
}

func (o *outline) read(l line) {
	h := o.names.headingOf(l, o.inSummary)
	if startsCriterion(l.text) {
		o.closeFrom(func(s section) bool { return s.style == ruleStyle || s.topic == otherTopic && s.style == plainStyle })
		if o.current().topic == criteriaTopic && (l.level == 0 || l.level >= o.current().line.level) {
			l.first = true
			o.add(l)
			return
		}
	}
	o.closeEndedBy(l)
	if t := o.current().topic; t != nonGoalsTopic && (t != otherTopic || !l.isListItem()) && numberedAC().MatchString(fold(l.text)) {
		h.topic, h.rest = criteriaTopic, l.text // "AC1: …" is its own heading
	}
	if !o.isHeading(h, l) {
		l.first = l.first || leadingStyle(l.text) != plainStyle // the symbol is a bullet
		o.add(l)
		return
	}
	o.closeFrom(func(s section) bool { return o.isSiblingOrAbove(h, l, s) })
	if h.topic == unknownTopic || h.topic == groupTopic {
		h.topic = o.current().topic
		// A sub-heading may be the criterion itself.
		if l.level > 0 && !isTitle(l.text) {
			o.add(l)
		}
	}
	o.push(h, l)
}

func (o *outline) push(h heading, l line) {
	o.current().hasText = true
	o.open = append(o.open[:min(len(o.open), maxOpenSections)], section{heading: h, line: l, details: o.details})
	o.hasHeading = o.hasHeading || h.topic == criteriaTopic
	if h.rest != "" {
		o.add(line{text: h.rest}.withoutMarker(false))
	}
}

// rule sets the text after a horizontal rule apart, up to the next heading,
// unless the rule only underlines the heading above it.
func (o *outline) rule(l line, listFollows bool) {
	if s := o.current(); !s.hasText && (!l.spaced || listFollows) {
		return
	}
	o.closeFrom(func(s section) bool { return s.style == ruleStyle })
	o.push(heading{style: ruleStyle, topic: otherTopic}, l)
}

// closeFrom closes the outermost section that has ended, and all within it.
func (o *outline) closeFrom(ended func(section) bool) {
	for i := 1; i < len(o.open); i++ {
		if ended(o.open[i]) {
			o.open = o.open[:i]
		}
	}
}
