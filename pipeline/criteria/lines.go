package criteria

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

type lineKind int

const (
	textLine lineKind = iota
	codeLine
	tableRow
	ruleLine
)

// A line is one line of the body with its place in the Markdown. Lines, not
// blocks, are the unit, because people put headings and bullets of their own
// making in the middle of what Markdown takes for one paragraph.
type line struct {
	text   string // without list marker or check box
	kind   lineKind
	level  int    // 1 to 6 on a Markdown heading
	depth  int    // how many lists it is in
	marker string // set on the first line of a list item; equal among siblings
	boxed  bool   // had a check box
	first  bool   // starts a block or an item
	spaced bool   // follows a blank line
}

var (
	// Bullets that Markdown does not know, or that stand in a code block.
	bullet = pattern(`^[・･•‣◦]\s*`, `^[-*+－＊●○◯–—→]\s+`, `^[-*+－●○]$`, `^(?:-|[－●○])([^-\d>○◯●])`)
	number = pattern(`^(?:\d{1,3}[.)]|[a-z]\))(?:\s+|$)`, `^[(（][\d０-９]{1,3}[)）]\s*`, `^[①-⑳]\s*`,
		`^[\d０-９]{1,3}[．）、.)]\s*([^\d０-９])`)
	checkBox       = pattern(`^(?:[\[［][ xX✓]?[\]］](?:\s+|$)|\[[ xX]\]([^(])|[☐□☑☒⬜]\x{fe0f}?\s*)`)
	checkMark      = pattern(`^[✅✔✓]\x{fe0f}?\s*`)
	tableDelimiter = pattern(`^\|? *:?-+:? *(?:\| *:?-+:? *)*\|?$`)
	drawnRule      = pattern(`^[-=_*─━―ー＝~]{4,}$`)
	notText        = pattern(`^\[![A-Za-z]+\]$`, `^\[[^\[\]]+\]: *(?:https?://|[./#])\S*(?: +["'(].*)?$`)
)

// readLines splits visible Markdown into its lines, blank ones left out.
func readLines(visible string) []line {
	source := htmlAsMarkdown(strings.Map(plainSpace, visible))
	var lines []line
	for _, leaf := range leaves(parseBlocks(source, false)) {
		lines = append(lines, leafLines(source, leaf)...)
	}
	return lines
}

func plainSpace(r rune) rune {
	if r > unicode.MaxASCII && unicode.IsSpace(r) {
		return ' '
	}
	return r
}

func leafLines(source string, leaf ast.Node) []line {
	next := firstLine(leaf)
	if next.kind == ruleLine {
		return []line{next}
	}
	var lines []line
	depth, kind := next.depth, next.kind
	for i := range leaf.Lines().Len() {
		segment := leaf.Lines().At(i)
		next.text = strings.TrimSpace(source[segment.Start:segment.Stop])
		indented := segment.Start > 0 && source[segment.Start-1] != '\n'
		if !indented && kind != codeLine {
			next.depth = 0 // Markdown keeps it in the item above; its author did not
		}
		switch {
		case next.text == "" || notText().MatchString(next.text):
			continue
		case kind == textLine && len(lines) > 0 && strings.Contains(next.text, "|") && tableDelimiter().MatchString(next.text):
			lines, kind = lines[:len(lines)-1], tableRow // the line above was the header
		case kind == tableRow && strings.Contains(next.text, "|"):
			lines = append(lines, line{text: strings.Trim(next.text, "| "), kind: tableRow, depth: next.depth, first: true})
		case kind == textLine && drawnRule().MatchString(next.text):
			lines = append(lines, line{kind: ruleLine, first: true})
		default:
			lines = append(lines, next.withoutMarker(indented))
		}
		next = line{kind: next.kind, depth: depth}
	}
	if heading, ok := leaf.(*ast.Heading); ok && len(lines) > 0 {
		return asHeading(source, heading, lines)
	}
	return lines
}

// firstLine describes the first line of a leaf, all but its text.
func firstLine(leaf ast.Node) line {
	l := line{first: true, spaced: leaf.HasBlankPreviousLines()}
	if isCode(leaf) {
		l.kind = codeLine
	} else if leaf.Kind() == ast.KindThematicBreak {
		l.kind = ruleLine
	}
	for n := leaf.Parent(); n != nil; n = n.Parent() {
		if list, ok := n.(*ast.List); ok {
			l.depth++
			if item := leaf.Parent(); item.Parent() == n && item.FirstChild() == leaf {
				l.marker = string(list.Marker)
			}
		}
	}
	return l
}

// asHeading marks the line of a heading. Dashes meant as a rule turn whatever
// stands above them into a heading, so an underline counts only below a title.
func asHeading(source string, heading *ast.Heading, lines []line) []line {
	hashed := strings.HasSuffix(strings.TrimRight(source[:extent(heading).start], " \t"), "#")
	if hashed || len(lines) == 1 && lines[0].marker == "" && (heading.Level == 1 || isTitle(lines[0].text)) {
		lines[0].level, lines[0].marker = heading.Level, ""
		return lines
	}
	return append(lines, line{kind: ruleLine, first: true})
}

// withoutMarker moves a bullet, number or check box out of the text.
func (l line) withoutMarker(indented bool) line {
	inList := l.marker != ""
	var marker string
	if rest := bullet().ReplaceAllString(l.text, "$1"); rest != l.text {
		l.text, marker = rest, "bullet"
	} else if rest := number().ReplaceAllString(l.text, "$1"); rest != l.text {
		l.text, marker = rest, "number"
	}
	if rest := checkBox().ReplaceAllString(l.text, "$1"); rest != l.text {
		l.text, marker, l.boxed = rest, "box", true
	} else if rest := checkMark().ReplaceAllString(l.text, ""); rest != l.text && !inList {
		l.text, marker = rest, checkMarker
	}
	if marker != "" && !inList {
		l.marker, l.first = marker, true
		l.depth++
		if indented {
			l.depth++
		}
	}
	return l
}

// checkMarker is the marker of a line that starts with a check mark, which
// decorates headings as often as items.
const checkMarker = "check"

func (l line) isListItem() bool {
	return l.marker != "" && l.marker != checkMarker
}
