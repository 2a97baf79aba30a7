package criteria

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold evens out letter case, character width and accents.
func fold(s string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s)))
}

var wordPattern = pattern(`\p{Latin}+`, `\pN+`, `[^\p{Latin}\PL][^\p{Latin}\PL]*`)

// words splits text into runs of Latin letters, of other letters and of digits.
func words(s string) []string {
	return wordPattern().FindAllString(s, -1)
}

func isCJK(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

const (
	emphasis = "*_ "
	// Longer than these, a line says something instead of naming something.
	maxTitleWords = 4
	maxTitleCJK   = 12
	maxTitleBytes = 300
)

var (
	sentenceEnd = pattern(`[.。!！]$`, `(?:こと|[るいたすん]|다|함|됨)$`)
	titleAside  = pattern(`[(（][^()（）]*[)）]`)
)

// isTitle reports whether the text looks like the name of a section rather
// than a statement.
func isTitle(s string) bool {
	if len(s) > maxTitleBytes {
		return false
	}
	s = strings.Trim(titleAside().ReplaceAllString(undecorated(s), ""), emphasis)
	cjk := 0
	for _, r := range s {
		if isCJK(r) {
			cjk++
		}
	}
	n := len(words(s))
	return n > 0 && n <= maxTitleWords && cjk <= maxTitleCJK && !sentenceEnd().MatchString(s)
}

var shortcodeOrTag = pattern(`^(?::[a-z0-9_+-]+: ?)+`, ` :[a-z0-9_+-]+:`, `(?i)</?(?:a|b|i|u|em|strong|ins|span|font|img|kbd|mark)(?:\s[^<>]*)?>`)

// undecorated drops emoji shortcodes and the tags that only style text.
func undecorated(s string) string {
	return strings.TrimSpace(shortcodeOrTag().ReplaceAllString(s, ""))
}

func endsInColon(s string) bool {
	s = strings.TrimRight(s, emphasis)
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

// oneOf joins the rows of a word table into one regular expression group.
func oneOf(rows ...string) string {
	return "(?:" + strings.Join(rows, "|") + ")"
}
