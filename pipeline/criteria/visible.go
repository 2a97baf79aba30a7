package criteria

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

var (
	// A link definition that leads nowhere is Markdown's own way to write a comment.
	linkComment = pattern(`(?m)^ *\[[^\[\]\n]+\]: *(?:#|<>) +["'(].*["')] *$`)
	// A URL ends at the first non-ASCII character: Japanese follows it without a space.
	url     = pattern(`(?i)(?:\b[a-z]{2,10}://|\bwww\.)[!#-'*-;=?-Z\\^_a-~]+`)
	linkEnd = pattern(`\]\([^()\s]*\)`)
	htmlTag = pattern(`</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>`)
)

// Visible returns the Markdown as a reader of the issue sees it: line ends as
// \n, without comments (those in code stay) and without invisible characters
// that could hide text. The joiners that emoji and scripts need are kept.
func Visible(markdown string) string {
	source := strings.ToValidUTF8(strings.TrimPrefix(markdown, "\ufeff"), "\ufffd")
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	// Comments go first: dropping a character from "--\u200b>" would end a
	// comment that, for the reader, goes on.
	return withoutInvisible(without(source, span{0, len(source)}, findComments(source), ""))
}

// Prose returns the visible text without code blocks, code spans, URLs and
// HTML tags. It is what tells the language an issue is written in.
func Prose(markdown string) string {
	source := Visible(markdown)
	var blocks []string
	for _, leaf := range leaves(parseBlocks(source, false)) {
		if block := extent(leaf); !isCode(leaf) && block.start < block.end {
			code, _ := inlineSpans(source, block)
			blocks = append(blocks, without(source, block, code, " "))
		}
	}
	return withoutTargets(strings.Join(blocks, "\n"))
}

// withoutTargets drops what points elsewhere: tags, link destinations and URLs.
func withoutTargets(s string) string {
	s = htmlTag().ReplaceAllString(s, " ")
	s = linkEnd().ReplaceAllString(s, "]")
	return url().ReplaceAllString(s, " ")
}

func findComments(source string) []span {
	var found []span
	done := 0 // a comment in raw HTML can run on over later blocks
	for _, leaf := range leaves(parseBlocks(source, true)) {
		block := extent(leaf)
		block.start = max(block.start, done)
		switch {
		case isCode(leaf) || block.start >= block.end:
		case leaf.Kind() == ast.KindHTMLBlock:
			for block.start < block.end {
				n := strings.Index(source[block.start:block.end], "<!--")
				if n < 0 {
					break
				}
				comment := commentAt(source, block.start+n)
				found = append(found, comment)
				block.start, done = comment.end, comment.end
			}
		default:
			// Link definitions count only at the start of a paragraph.
			for block.start < block.end {
				first, _, _ := strings.Cut(source[block.start:block.end], "\n")
				if !linkComment().MatchString(first) {
					break
				}
				found = append(found, span{block.start, block.start + len(first)})
				block.start = min(block.start+len(first)+1, block.end)
			}
			_, comments := inlineSpans(source, block)
			found = append(found, comments...)
		}
	}
	return found
}

func withoutInvisible(s string) string {
	var b strings.Builder
	previous := ' '
	for i, r := range s {
		if isInvisible(r) {
			next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):])
			if !shapesNeighbours(previous, r, next) {
				continue
			}
		}
		b.WriteRune(r)
		previous = r
	}
	return b.String()
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// shapesNeighbours reports whether the invisible r changes how the text around
// it is drawn. Runs never do, so they cannot be used to spell a message.
func shapesNeighbours(previous, r, next rune) bool {
	const nonJoiner, joiner, asEmoji, keycap = '\u200c', '\u200d', '\ufe0f', '\u20e3'
	switch {
	case r == joiner && previous == asEmoji:
		return unicode.IsSymbol(next)
	case isInvisible(previous) || unicode.IsSpace(previous):
		return false
	case previous < utf8.RuneSelf:
		return r == asEmoji && next == keycap
	case r == joiner || r == nonJoiner:
		return !unicode.In(previous, unicode.P, unicode.Latin, unicode.Greek, unicode.Cyrillic) && !isCJK(previous)
	default:
		return unicode.Is(unicode.Variation_Selector, r)
	}
}
