package criteria

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxNesting bounds the depth of the tree, in which a list level takes two
// nodes. goldmark's time grows with the square of the depth.
const maxNesting = 24

// parseBlocks parses block structure only, because goldmark's inline parsers
// take quadratic time on unclosed brackets and comments. Without htmlBlocks,
// lines of HTML are ordinary text and do not swallow the Markdown after them.
func parseBlocks(source string, htmlBlocks bool) ast.Node {
	parsers := []util.PrioritizedValue{
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	}
	if htmlBlocks {
		parsers = append(parsers, util.Prioritized(parser.NewHTMLBlockParser(), 900))
	}
	return parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(text.NewReader([]byte(source)))
}

// shallow is a container parser that opens nothing deeper than maxNesting.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// leaves returns the blocks that hold no other block, in reading order.
func leaves(n ast.Node) []ast.Node {
	if !n.HasChildren() || n.FirstChild().Type() == ast.TypeInline {
		return []ast.Node{n}
	}
	var found []ast.Node
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		found = append(found, leaves(child)...)
	}
	return found
}

func isCode(n ast.Node) bool {
	return n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock
}

// A span is a range of bytes in the source.
type span struct{ start, end int }

// extent returns the source that a leaf covers, without any code fences.
func extent(leaf ast.Node) span {
	lines := leaf.Lines()
	if lines.Len() == 0 {
		return span{}
	}
	whole := span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
	if html, ok := leaf.(*ast.HTMLBlock); ok && html.HasClosure() {
		whole.end = html.ClosureLine.Stop
	}
	return whole
}

// inlineSpans finds the code spans and comments of one block in linear time.
// Whichever opens first wins, and one that never closes is ordinary text.
func inlineSpans(source string, block span) (code, comments []span) {
	source = source[:block.end]
	lastRun := map[int]int{} // where the last run of so many backticks starts
	for run := nextBackticks(source, block.start); run.start < block.end; run = nextBackticks(source, run.end) {
		lastRun[run.end-run.start] = run.start
	}
	lastCommentEnd := block.start + strings.LastIndex(source[block.start:], "-->")

	for i := block.start; i < block.end; {
		switch {
		case source[i] == '\\':
			i += 2
		case source[i] == '`':
			opener := nextBackticks(source, i)
			i = opener.end
			if width := opener.end - opener.start; lastRun[width] >= i {
				closer := nextBackticks(source, i)
				for closer.end-closer.start != width {
					closer = nextBackticks(source, closer.end)
				}
				i = closer.end
				code = append(code, span{opener.start, i})
			}
		case i+2 <= lastCommentEnd && strings.HasPrefix(source[i:], "<!--"):
			comment := commentAt(source, i)
			comments = append(comments, comment)
			i = comment.end
		default:
			i++
		}
	}
	return code, comments
}

// nextBackticks returns the next run of backticks, or an empty span at the end.
func nextBackticks(source string, from int) span {
	start := strings.IndexByte(source[from:], '`')
	if start < 0 {
		return span{len(source), len(source)}
	}
	start += from
	return span{start, len(source) - len(strings.TrimLeft(source[start:], "`"))}
}

// commentAt returns the comment that opens at start. Unclosed, it runs to the end.
func commentAt(source string, start int) span {
	dashes := start + len("<!") // "<!-->" is a whole comment
	if n := strings.Index(source[dashes:], "-->"); n >= 0 {
		return span{start, dashes + n + len("-->")}
	}
	return span{start, len(source)}
}

// without returns the text of whole with each of the ordered cuts replaced by filler.
func without(source string, whole span, cuts []span, filler string) string {
	var b strings.Builder
	for _, cut := range cuts {
		if cut.start >= whole.start {
			b.WriteString(source[whole.start:cut.start])
			b.WriteString(filler)
		}
		whole.start = max(whole.start, cut.end)
	}
	b.WriteString(source[whole.start:whole.end])
	return b.String()
}

// pattern compiles the alternatives on first use, which keeps start-up cheap.
func pattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?:" + strings.Join(alternatives, ")|(?:") + ")")
	})
}
