package message

import (
	"regexp"
	"strings"

	"nextact/pipeline/redact"
)

// zeroWidthSpace breaks a mention or a reference without changing how it reads.
const zeroWidthSpace = "\u200b"

var (
	// references finds the start of @user, #1, GH-1 and an issue's address.
	references   = regexp.MustCompile(`(?i)(@)([a-z0-9])|(#|\bgh-|/issues/|/pull/)([0-9])`)
	markup       = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$!]")
	blockStart   = regexp.MustCompile(`^[#+=-]`)
	simpleSpan   = regexp.MustCompile("`[^`]+`")
	backtickRuns = regexp.MustCompile("`+")
)

func oneLine(text string) string { return strings.Join(strings.Fields(redact.Printable(text)), " ") }

// inert keeps text from mentioning anyone or closing anything, even in a commit message.
func inert(text string) string {
	return references.ReplaceAllString(text, "$1$3"+zeroWidthSpace+"$2$4")
}

func cut(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// ticksAround returns a run of backticks that text cannot close.
func ticksAround(text string, least int) string {
	for _, run := range backtickRuns.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// code shows text as an inline code span, in which GitHub reads no markup.
func code(text string) string {
	text = cut(oneLine(text), 400)
	ticks := ticksAround(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func codeList(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = code(text)
	}
	return strings.Join(spans, ", ")
}

// block shows a tool's output as a code block.
func block(text string) string {
	text = inert(strings.Trim(redact.Printable(text), "\n"))
	ticks := ticksAround(text, 3)
	return ticks + "text\n" + text + "\n" + ticks
}

// prose shows someone's Markdown on one line, with its code spans and no other markup.
func prose(text string) string {
	text = inert(oneLine(text))
	escape := func(plain string) string { return markup.ReplaceAllString(plain, `\$0`) }
	var out strings.Builder
	from := 0
	for _, span := range simpleSpan.FindAllStringIndex(text, -1) {
		// Beside another backtick, Markdown would pair them differently.
		if strings.HasSuffix(text[:span[0]], "`") || strings.HasPrefix(text[span[1]:], "`") {
			continue
		}
		out.WriteString(escape(text[from:span[0]]) + text[span[0]:span[1]])
		from = span[1]
	}
	out.WriteString(escape(text[from:]))
	return blockStart.ReplaceAllString(out.String(), `\$0`)
}

// cell keeps a code span from ending its table cell.
func cell(span string) string { return strings.ReplaceAll(span, "|", `\|`) }
