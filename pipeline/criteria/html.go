package criteria

import "strings"

// These tags have no Markdown form. Each is left on a line of its own.
const (
	detailsTag    = "<details>"
	detailsEndTag = "</details>"
	summaryTag    = "<summary>"
)

var markdownFor = map[string]string{
	"h1": "\n# ", "h2": "\n## ", "h3": "\n### ", "h4": "\n#### ", "h5": "\n##### ", "h6": "\n###### ",
	"li": "\n- ", "tr": "\n- ", "td": " ", "/td": " ", "br": "\n", "hr": "\n\n***\n\n",
	"pre": "\n~~~~\n", "/pre": "\n~~~~\n", "th": "",
	"details":  "\n\n" + detailsTag + "\n\n",
	"/details": "\n\n" + detailsEndTag + "\n\n",
	"summary":  "\n\n" + summaryTag + "\n\n",
}

var blockTag = pattern(
	`(?m)^\|.*`, // matched only to be left alone: a table row must stay on one line
	`(?i)<(th)(?:\s[^<>]*)?>[^<]*</th>`,
	`(?i)<(h[1-6]|li|tr|/?td|p|summary)(?:\s[^<>]*)?>\s*`,
	`(?i)<(/?(?:h[1-6]|li|tr|p|summary|details|pre|br|hr|ul|ol|div|table|thead|tbody|blockquote))(?:\s[^<>]*)?/?>`,
)

// htmlAsMarkdown rewrites the HTML that gives a body structure, so that the
// rest of the package has one notation to read.
func htmlAsMarkdown(source string) string {
	var b strings.Builder
	done := 0
	masked := maskCode(source)
	for _, match := range blockTag().FindAllStringSubmatchIndex(masked, -1) {
		name := strings.ToLower(string(blockTag().ExpandString(nil, "$1$2$3", masked, match)))
		if name == "" {
			continue
		}
		markdown, ok := markdownFor[name]
		if !ok {
			markdown = "\n\n"
		}
		b.WriteString(source[done:match[0]])
		b.WriteString(markdown)
		done = match[1]
	}
	b.WriteString(source[done:])
	return b.String()
}

// maskCode overwrites code, keeping every offset, so that no tag is found in it.
func maskCode(source string) string {
	masked := []byte(source)
	for _, leaf := range leaves(parseBlocks(source, false)) {
		code := []span{extent(leaf)}
		if !isCode(leaf) {
			code, _ = inlineSpans(source, code[0])
		}
		for _, s := range code {
			for i := s.start; i < s.end; i++ {
				masked[i] = 'x'
			}
		}
	}
	return string(masked)
}
