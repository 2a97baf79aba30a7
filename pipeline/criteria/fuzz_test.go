package criteria_test

import (
	"strings"
	"testing"
	"time"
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

func TestTimeGrowsWithLengthOnly(t *testing.T) {
	const shortBody, longBody = 2048, 65536
	for _, fragment := range awkward {
		fastest := func(length, tries int) time.Duration {
			body := heading + strings.Repeat(fragment, length/utf8.RuneCountInString(fragment)) + "a"
			best := time.Hour
			for range tries {
				start := time.Now()
				criteria.Read(body, nil)
				best = min(best, time.Since(start))
			}
			return best
		}
		// Quadratic time would take 32 times the linear share. The rest is room for a busy machine.
		limit := 8*fastest(shortBody, 1)*longBody/shortBody + 100*time.Millisecond
		if fastest(longBody, 1) > limit && fastest(longBody, 3) > limit {
			t.Errorf("a body of %q takes more than %v", fragment, limit)
		}
	}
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
