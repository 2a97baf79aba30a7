package criteria

import (
	"strings"
	"sync"
)

// A topic is what a section is about.
type topic int

const (
	unknownTopic topic = iota
	groupTopic
	otherTopic
	nonGoalsTopic
	criteriaTopic
)

// names tells topics from titles. It holds the repository's own names, by key.
type names map[string]bool

func newNames(headings []string) names {
	own := names{}
	for _, heading := range headings {
		if k := key(bareTitle(heading)); k != "" {
			own[k] = true
		}
	}
	return own
}

var builtIn = sync.OnceValue(func() map[string]topic {
	byKey := map[string]topic{}
	for t, rows := range builtInNames {
		for name := range strings.SplitSeq(strings.Join(rows, ","), ",") {
			byKey[key(fold(name))] = t
		}
	}
	return byKey
})

var (
	numbering  = pattern(`^[^\pL\pN]*(?:\d[\d.-]*|(?:[ivx]+|[a-z]|[一二三四五六七八九十])[.)、])`)
	separator  = pattern(`[()/|&,:;・、【】\[\]—–]| - | and `)
	scriptRun  = pattern(`\p{Latin}[\p{Latin}\PL]*`, `[^\p{Latin}\PL]\P{Latin}*`)
	qualifiers = pattern(`^`+oneOf(namePrefixes...)+`+`, oneOf(nameSuffixes...)+`$`)
)

func bareTitle(title string) string {
	return numbering().ReplaceAllString(fold(undecorated(title)), "")
}

func key(folded string) string {
	return strings.Join(words(folded), "")
}

func (own names) exact(folded string) topic {
	k := key(folded)
	if own[k] {
		return criteriaTopic
	}
	return builtIn()[k]
}

// qualified also knows "Proposed acceptance criteria" and 「今回の完了条件」.
func (own names) qualified(folded string) topic {
	if t := own.exact(folded); t != unknownTopic {
		return t
	}
	return own.exact(qualifiers().ReplaceAllString(strings.Join(words(folded), " "), ""))
}

// topicOf returns the topic that a title names. When the title is marked as a
// heading, one known part is enough, as in "Summary / Acceptance criteria".
// Otherwise it may be a sentence, and only a parenthesis may be unknown.
func (own names) topicOf(title string, marked bool) topic {
	if len(title) > maxTitleBytes {
		return unknownTopic
	}
	title = bareTitle(title)
	if t := own.exact(title); t != unknownTopic {
		return t
	}
	if !marked {
		title = titleAside().ReplaceAllString(title, "")
	}
	found := map[topic]bool{}
	for _, part := range separator().Split(title, -1) {
		for _, t := range own.topicsOfPart(part) {
			found[t] = true
		}
	}
	switch {
	case found[unknownTopic] && !marked:
		return unknownTopic
	case found[criteriaTopic] && found[nonGoalsTopic] && strings.Contains(title, "("):
		return nonGoalsTopic // "Requirements (out of scope)"
	case found[criteriaTopic]:
		return criteriaTopic
	case found[otherTopic] && (found[nonGoalsTopic] || !found[unknownTopic]):
		return otherTopic // "Goals and non-goals" holds both
	case found[nonGoalsTopic]:
		return nonGoalsTopic
	case found[groupTopic] && !found[unknownTopic]:
		return groupTopic
	}
	return unknownTopic
}

// topicsOfPart splits a part further where two languages stand side by side.
func (own names) topicsOfPart(part string) []topic {
	if t := own.qualified(part); t != unknownTopic {
		return []topic{t}
	}
	var topics []topic
	runs := scriptRun().FindAllString(part, -1)
	for _, run := range runs {
		t := own.qualified(run)
		if len(runs) > 2 || len(key(run)) <= len("dod") && t == criteriaTopic {
			t = unknownTopic // a borrowed word, as in 「AC アダプター」, is no translation
		}
		topics = append(topics, t)
	}
	return topics
}
