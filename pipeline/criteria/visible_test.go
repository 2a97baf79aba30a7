package criteria_test

import (
	"strings"
	"testing"

	"nextact/pipeline/criteria"
)

func TestVisibleDropsWhatAReaderCannotSee(t *testing.T) {
	for _, tc := range []struct{ name, markdown, want string }{
		{"line ends become newlines", "\ufeffa\r\nb\rc", "a\nb\nc"},
		{"an inline comment", "a <!-- x\ny --> b", "a  b"},
		{"a block comment with a fence in it", "<!--\n\n```\n-->\na <!-- x -->", "\na "},
		{"a block comment that never closes", "a\n<!-- x\n\ny", "a\n"},
		{"a comment inside HTML", "<div>`<!-- x\n\ny -->`</div>", "<div>``</div>"},
		{"a comment with a broken end", "<!-- x --\u200b> y -->a", "a"},
		{"a comment after a lone backtick", "` <!-- x -->", "` "},
		{"a comment after an escaped backtick", "\\` <!-- x --> `", "\\`  `"},
		{"the shortest comment", "a<!-->b", "ab"},
		{"a link definition as a comment", "[//]: # (x)\na", "\na"},
		{"format and control characters", "a\u200b\u202e\u00ad\x1b\u3164b", "ab"},
		{"tag characters", "a\U000e0068\U000e0069", "a"},
		{"joiners between Latin letters", "a\u200d\u200cb", "ab"},
		{"a run of variation selectors", "😀\ufe0f\ufe01\U000e0100", "😀\ufe0f"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := criteria.Visible(tc.markdown); got != tc.want {
				t.Errorf("Visible(%+q) = %+q, want %+q", tc.markdown, got, tc.want)
			}
		})
	}
}

func TestVisibleKeepsWhatAReaderSees(t *testing.T) {
	for name, markdown := range map[string]string{
		"a comment in a code span":   "``a ` <!-- x -->``",
		"a comment in a fence":       "- a\n  ```\n  <!-- x -->\n  ```",
		"a comment in indented code": "    <!-- x -->",
		"an escaped comment":         "\\<!-- x -->",
		"an unclosed inline comment": "a <!-- b\n\nc -->",
		"emoji sequences":            "👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3",
		"a Persian non-joiner":       "می\u200cروم",
		"a variant of a kanji":       "葛\U000e0100",
		"wide spaces and tabs":       "a\u3000b\tc",
	} {
		t.Run(name, func(t *testing.T) {
			if got := criteria.Visible(markdown); got != markdown {
				t.Errorf("Visible(%+q) = %+q", markdown, got)
			}
		})
	}
}

func TestProseLeavesOnlyLanguage(t *testing.T) {
	for _, tc := range []struct{ name, markdown, want string }{
		{"code blocks go", "前\n```go\nfunc main()\n```\n\n    indented\n\n後", "前 後"},
		{"code spans and comments go", "前`code`後<!-- hint -->", "前 後"},
		{"a URL ends where Japanese starts", "https://example.com/a?b=cを見る", "を見る"},
		{"link text stays", "[手順](docs/setup.md)", "[手順]"},
		{"tags go", "<img alt=\"Screenshot\" src=\"a.png\">\n画面", "画面"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := strings.Join(strings.Fields(criteria.Prose(tc.markdown)), " "); got != tc.want {
				t.Errorf("Prose(%q) = %q, want %q", tc.markdown, got, tc.want)
			}
		})
	}
}
