package criteria_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"nextact/pipeline/criteria"
)

// awkward holds fragments whose repetition is hard on a Markdown parser.
var awkward = []string{
	">", "- ", "> - ", "1. ", "[", "[a](", "![", "<!--", "a <!--", "<!-- -->", "*a_", "`a``", "<", "<th>", "<br>", "(",
	"<details><summary>a</summary>", "|a\n|-\n", "a\n", "- a\n", "AC:\n", "# a\n", "■a\n", "Given a\n", "\u200d", "\u0301", "条件a",
	"[//]: # (a)\n", "\t- a\n\t\t```\n", "\n", " ",
}

func FuzzRead(f *testing.F) {
	for _, fragment := range awkward {
		f.Add(heading + fragment + item + fragment)
	}
	f.Fuzz(func(t *testing.T, body string) {
		got := criteria.Read(body, []string{"Checks"})
		if (got.Gap == "") != (len(got.Criteria) > 0) {
			t.Errorf("Read = %q: want either criteria or a gap", got)
		}
		for _, text := range append(got.Criteria, got.NonGoals...) {
			if strings.TrimSpace(text) == "" || strings.Contains(text, "\n") {
				t.Errorf("%q is not one line of text", text)
			}
		}
		for _, text := range []string{criteria.Visible(body), criteria.Prose(body)} {
			if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\u200b\ufeff") {
				t.Errorf("%+q is not clean", text)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, fragment := range awkward {
		body := heading + strings.Repeat(fragment, 65536/utf8.RuneCountInString(fragment)) + "a"
		b.Run(fragment, func(b *testing.B) {
			for b.Loop() {
				criteria.Read(body, nil)
			}
		})
	}
}
