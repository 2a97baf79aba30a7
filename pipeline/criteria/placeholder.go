package criteria

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	image    = pattern(`!\[[^\[\]]*\]\([^()]*\)`)
	linkText = pattern(`\[([^\[\]]*)\]\([^()]*\)`)
	blank    = pattern(`\[[^\[\]]*\]`, `<[^<>]*>`, `\{[^{}]*\}`, `【[^【】]*】`, `〈[^〈〉]*〉`, `~~[^~]*~~`, `&#?\w+;`, `\B@[\w/-]+`)
	// A remark in parentheses, alone or after a label, tells what to write there.
	remarkOnly = pattern(`(?:^|[:\d])[\s*_]*\([^()]*\)[\s*_.]*$`)
	// Figures alone can be a criterion: "1234 → 1,234", or a row of a table.
	mapping  = pattern(`^\PL*\d\PL*(?:→|->|=|\|)\PL*\d\PL*$`)
	deferral = pattern(deferrals...)
	filler   = pattern(`^`+oneOf(fillerWords...)+`$`, `^`+oneOf(fillerSyllables...)+`+$`,
		`^`+oneOf(stepKeywords[titleStep:]...)+`$`)
)

// isPlaceholder reports whether the text stands in for a criterion instead of being one.
func isPlaceholder(text string) bool {
	text = linkText().ReplaceAllString(image().ReplaceAllString(fold(text), " "), "$1")
	text = strings.TrimSpace(blank().ReplaceAllString(withoutTargets(text), " "))
	if mapping().MatchString(text) {
		return false
	}
	statement := strings.Trim(numbered().ReplaceAllString(text, ""), emphasis+"`()\"'「」:")
	if deferral().MatchString(statement) {
		return true
	}
	for _, word := range words(remarkOnly().ReplaceAllString(text, "")) {
		if !isFiller(word) {
			return false
		}
	}
	return true
}

func isFiller(word string) bool {
	initial, _ := utf8.DecodeRuneInString(word)
	oneLetter := strings.Trim(word, string(initial)) == "" // "b", "xxx", 「あああ」
	return oneLetter || unicode.IsNumber(initial) || filler().MatchString(word)
}
