// Package criteria decides whether an issue body holds completion criteria:
// real content under a heading such as "Acceptance criteria" or 「完成の条件」.
//
// A body passes through four steps. [Visible] drops what a reader cannot see;
// readLines places each line in the Markdown; readOutline follows the headings
// and sorts the lines by topic; groupEntries joins them into criteria, of which
// realTexts drops the placeholders. The word lists are in the *_table.go files.
package criteria

// A Reading is what an issue body says about when the work is done.
type Reading struct {
	// Criteria has one element per list item, table row, scenario or paragraph:
	// the author's inline Markdown on one line, without list marker or check
	// box. When it is empty, the gate refuses.
	Criteria []string
	// NonGoals has the same form as Criteria.
	NonGoals []string
	// Gap says why there are no criteria. It is "" when there are.
	Gap Gap
}

// A Gap is the reason why a body has no criteria.
type Gap string

const (
	// NoHeading means that no heading or label names the criteria.
	NoHeading Gap = "no_heading"
	// EmptySection means that there is a heading with nothing under it but
	// comments, empty boxes, sub-headings or a lead-in.
	EmptySection Gap = "empty_section"
	// OnlyPlaceholders means that the section holds only text such as "TBD",
	// "Criterion 1" or an issue form's "No response".
	OnlyPlaceholders Gap = "only_placeholders"
)

// Read finds the criteria and non-goals in an issue body. headings are the
// repository's own names for the criteria, added to the built-in ones.
func Read(body string, headings []string) Reading {
	o := readOutline(readLines(Visible(body)), newNames(headings))
	criteria, placeholders := realTexts(groupEntries(o.lines[criteriaTopic]))
	nonGoals, _ := realTexts(groupEntries(o.lines[nonGoalsTopic]))

	reading := Reading{Criteria: criteria, NonGoals: nonGoals}
	switch {
	case len(criteria) > 0:
	case placeholders:
		reading.Gap = OnlyPlaceholders
	case o.hasHeading:
		reading.Gap = EmptySection
	default:
		reading.Gap = NoHeading
	}
	return reading
}
