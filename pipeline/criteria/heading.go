package criteria

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A style is how a heading is written. Headings of one style are siblings.
// Besides these, each symbol such as ■ is a style of its own.
type style string

const (
	markdownStyle style = "markdown"
	summaryStyle  style = "summary"
	boldStyle     style = "bold"
	bracketStyle  style = "bracket"
	emojiStyle    style = "emoji"
	plainStyle    style = "plain"
	ruleStyle     style = "rule"
)

// A heading is a line read as a title and whatever follows the title.
type heading struct {
	style style
	title string
	rest  string // the text after an inline label such as "AC:"
	topic topic
}

var (
	boldTitle = pattern(
		`^[^\pL*_]*(?:\*\*+|__+)([^*_]+)(?:\*\*+|__+)(.*)$`,
		`(?i)^[^\pL<]*<(?:b|strong)>(.+?)</(?:b|strong)>(.*)$`,
	)
	bracketTitle = pattern(`^[^\pL\pN]*?[【〖《〈＜［\[]([^】〗》〉＞］\]]+)[】〗》〉＞］\]](?:\*\*)?([^(].*)?$`)
	labelledText = pattern(`^([^:：]+)[:：](?:[*_]+(?:\s|$))?(.*)$`)
	// A dash or, after a Japanese title with a symbol, a space may stand for the colon.
	looseLabel = pattern(`^(.+?) [-–—] (.+)$`, `^(\p{So} ?[^\x00-\x7f]+) +(.+)$`)
	afterLabel = pattern(`^\s*(?:[:：]|[-–—→]\s)\s*`)
	shortcodes = pattern(`^(?::[a-z0-9_+-]+: ?)+`)
)

// headingOf reads any line as if it were a heading. Whether it is one depends
// on its topic and on the sections around it.
func (own names) headingOf(l line, inSummary bool) heading {
	h := splitTitle(l.text)
	if m := looseLabel().FindStringSubmatch(l.text); m != nil && h.rest == "" {
		title, rest := m[1]+m[3], m[2]+m[4]
		if own.topicOf(title, false) == criteriaTopic && !isTitle(rest) && own.topicOf(rest, false) == unknownTopic {
			h.title, h.rest = title, rest
		}
	}
	if l.level == 0 && !inSummary {
		h.topic = own.topicOf(h.title, h.style != plainStyle)
		if h.style == plainStyle && h.title == l.text && isRunningText(l) {
			h.topic = unknownTopic
		}
		return h
	}
	h.style = markdownStyle
	if inSummary {
		h.style = summaryStyle
	}
	if h.topic = own.topicOf(h.title, true); h.topic == unknownTopic {
		h.topic, h.rest = own.topicOf(l.text, true), ""
	}
	if h.topic != nonGoalsTopic && isTitle(h.rest) {
		h.rest = "" // "## Acceptance criteria: export" is only a longer title
	}
	return h
}

// isRunningText tells the end of a wrapped sentence from a name on a line of its own.
func isRunningText(l line) bool {
	initial, _ := utf8.DecodeRuneInString(l.text)
	fullStop := strings.HasSuffix(l.text, ".") && !strings.HasSuffix(l.text, "...") || strings.HasSuffix(l.text, "。")
	return fullStop || !l.first && unicode.IsLower(initial)
}

func splitTitle(text string) heading {
	text = shortcodes().ReplaceAllString(text, "\u2b50")
	if m := bracketTitle().FindStringSubmatch(text); m != nil {
		return heading{style: bracketStyle, title: m[1], rest: trimLabelEnd(m[2])}
	}
	h := heading{style: leadingStyle(text), title: text}
	if m := boldTitle().FindStringSubmatch(text); m != nil {
		title, rest := m[1]+m[3], m[2]+m[4]
		if afterAside := titleAside().ReplaceAllString(rest, ""); len(words(undecorated(afterAside))) == 0 && !strings.ContainsAny(afterAside, ".…") {
			h, text = heading{style: boldStyle, title: title}, title
		} else if endsInColon(title) || afterLabel().MatchString(rest) {
			return heading{style: boldStyle, title: title, rest: trimLabelEnd(rest)}
		}
	}
	if m := labelledText().FindStringSubmatch(text); m != nil {
		h.title = m[1]
		if undecorated(m[2]) != "" {
			h.rest = strings.TrimSpace(m[2])
		}
	}
	return h
}

func trimLabelEnd(rest string) string {
	return strings.TrimSpace(afterLabel().ReplaceAllString(rest, ""))
}

// leadingStyle returns the style of a line that is not bold or in brackets.
func leadingStyle(text string) style {
	switch initial, _ := utf8.DecodeRuneInString(text); {
	case strings.ContainsRune("■◆◇▼▽▶▷★☆◎#＃", initial):
		return style(initial)
	case unicode.Is(unicode.So, initial):
		return emojiStyle
	}
	return plainStyle
}
