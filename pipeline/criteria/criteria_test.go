package criteria_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nextact/pipeline/criteria"
)

const (
	heading = "## Acceptance criteria\n"
	first   = "The export opens in a spreadsheet"
	second  = "Dates are written in ISO 8601"
	item    = "- " + first + "\n"
)

type readCase struct {
	name, body string
	want       []string
}

func wantCriteria(t *testing.T, cases []readCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			got := criteria.Read(tc.body, nil)
			if diff := cmp.Diff(tc.want, got.Criteria); diff != "" {
				t.Errorf("criteria of %q (-want +got):\n%s", tc.body, diff)
			}
		})
	}
}

func TestContentIsSplitIntoCriteria(t *testing.T) {
	both := []string{first, second}
	wantCriteria(t, []readCase{
		{"markers and boxes are dropped", heading + "- [x] " + first + "\n\n1. " + second, both},
		{"inline Markdown is kept", heading + "- [ ] [Help](a.md) lists `-q` in **bold**", []string{"[Help](a.md) lists `-q` in **bold**"}},
		{"a wrapped item is one", heading + "- The export opens\n  in a spreadsheet", []string{first}},
		{"nested items count each", heading + item + "  - " + second, both},
		{"a parent keeps its children's context", heading + "- Export:\n  " + item, []string{"Export:", first}},
		{"paragraphs count each", heading + first + "\n\n" + second, both},
		{"Japanese bullets start items", heading + "・" + first + "\n・" + second, both},
		{"circled numbers start items", heading + "①" + first + "\n②" + second, both},
		{"boxes without a list start items", heading + "[ ] " + first + "\n☐ " + second, both},
		{"check marks start items", "✅ Acceptance criteria\n✅ " + first + "\n✅ " + second, both},
		{"symbols start items", "■完了条件\n■保存できること\n■削除できること", []string{"■保存できること", "■削除できること"}},
		{"a decimal is no list number", heading + "1.5 s is the longest wait", []string{"1.5 s is the longest wait"}},
		{"a lead-in is no criterion", heading + "The following must hold.\n" + item, []string{first}},
		{"a bold sentence is a criterion", heading + "**" + first + "**", []string{"**" + first + "**"}},
		{"a sub-heading may be a criterion", heading + "### " + first, []string{first}},
		{"placeholders beside real items are dropped", heading + item + "- TBD\n- [ ]", []string{first}},
		{"table rows count without the header", heading + "| In | Out |\n|--|--|\n| 1234 | 1,234 |\n| empty | a dash |", []string{"1234 | 1,234", "empty | a dash"}},
		{"an HTML list is a list", "<h2>Acceptance criteria</h2>\n<ul>\n    <li>" + first + "</li>\n    <li>" + second + "</li>\n</ul>", both},
		{"an HTML table is a table", heading + "<table><tr><th>Check</th></tr><tr><td>" + first + "</td></tr></table>", []string{first}},
		{"a tag in code is left alone", heading + "- `<li>` is escaped", []string{"`<li>` is escaped"}},
		{"a list in a form's code block is a list", heading + "```markdown\n" + item + "- " + second + "\n```", both},
		{"code belongs to the text above", heading + "Running it prints:\n```\nok 3\n```", []string{"Running it prints: ok 3"}},
		{"steps make one scenario", heading + "- Given a cart\n- When I pay\n- Then it empties\n- And I get mail", []string{"Given a cart When I pay Then it empties And I get mail"}},
		{"a second Given starts a scenario", heading + "Given a cart\nThen I pay\nGiven no cart\nThen I leave", []string{"Given a cart Then I pay", "Given no cart Then I leave"}},
		{"items that start with When stay apart", heading + "- When I pay, it empties\n- When I leave, it stays", []string{"When I pay, it empties", "When I leave, it stays"}},
		{"Gherkin's frame is no criterion", heading + "```\nFeature: carts\n@slow\nScenario: pay\nGiven <n> pens\nExamples:\n| n |\n```", []string{"Scenario: pay Given <n> pens Examples: | n |"}},
		{"Japanese steps make one scenario", heading + "- 前提: 在庫がある\n- もし: 購入する\n- ならば: 在庫が減る", []string{"前提: 在庫がある もし: 購入する ならば: 在庫が減る"}},
		{"numbered labels need no heading", "AC1: " + first + "\nAC2: " + second, []string{"AC1: " + first, "AC2: " + second}},
	})
}

func TestWhereASectionEnds(t *testing.T) {
	one, both := []string{first}, []string{first, second}
	const stray = "- Ask someone from finance\n"
	wantCriteria(t, []readCase{
		{"at a heading of its level", heading + item + "## People\n" + stray, one},
		{"not at a sub-heading", heading + "### Files\n" + item + "**Dates**\n- " + second, both},
		{"at notes under a sub-heading", heading + item + "### Notes\n" + stray + "### Dates\n- " + second, both},
		{"not at a remark between items", heading + item + "\nNote: ask finance\n- " + second, both},
		{"at a rule", heading + item + "\n---\nFiled from the support desk", one},
		{"at dashes right below prose", heading + first + "\n---\nFiled from the support desk", one},
		{"not at a rule that underlines it", heading + "---\n" + first, one},
		{"not at a rule between scenarios", heading + "AC1: it opens\n\n---\n\nAC2: it closes", []string{"AC1: it opens", "AC2: it closes"}},
		{"bold at the next bold line", "**Acceptance criteria**\n" + item + "**People**\n" + stray, one},
		{"bold at the next bold label", "**AC:** " + first + "\n**Reporter:** Maya", one},
		{"bold at any Markdown heading", "**Acceptance criteria**\n" + item + "###### People\n" + stray, one},
		{"bold not at a usual group", "**Acceptance criteria**\n\n**Backend**\n" + item, one},
		{"a symbol at the same symbol", "■完了条件\n" + item + "■相談先\n" + stray, one},
		{"a plain label at the next", "Acceptance criteria:\n" + item + "\nPeople:\n" + stray, one},
		{"a plain label at prose after its list", "Acceptance criteria:\n" + item + "\nTell me what you think.", one},
		{"an inline label with its paragraph", "AC: " + first + "\n\nTell me what you think.", one},
		{"a list item at its next sibling", "- Acceptance criteria\n  " + item + stray, one},
		{"details at their end", "<details><summary>AC</summary>\n" + item + "</details>\n" + stray, one},
		{"not at details inside it", heading + "<details><summary>Files</summary>\n\n" + item + "</details>\n\n- " + second, both},
		{"notes that cite a criterion stay notes", heading + item + "## Notes\n- AC1: is hard to test", one},
		{"a second section adds to the first", heading + item + "## Definition of done\n- " + second, both},
	})
}

func TestGapSaysWhyThereAreNoCriteria(t *testing.T) {
	for _, tc := range []struct {
		name, body string
		want       criteria.Gap
	}{
		{"criteria leave no gap", heading + item, ""},
		{"an empty body", "", criteria.NoHeading},
		{"a heading in a fence", "```\n" + heading + item + "```", criteria.NoHeading},
		{"a heading in indented code", "    " + heading + "    " + item, criteria.NoHeading},
		{"a heading in pre", "<pre>\n" + heading + item + "</pre>", criteria.NoHeading},
		{"a heading in a comment", "<!--\n\n" + heading + item + "\n-->", criteria.NoHeading},
		{"a heading alone", heading, criteria.EmptySection},
		{"comments", heading + "<!-- " + first + " -->\n[//]: # (" + second + ")", criteria.EmptySection},
		{"empty boxes", heading + "- [ ]\n- [ ] \u200b\u3164\n1.", criteria.EmptySection},
		{"sub-headings", heading + "### Files\n**Dates**\n<br>", criteria.EmptySection},
		{"a lead-in", heading + "This issue can be closed when:\n- [ ]", criteria.EmptySection},
		{"a table header", heading + "| Input | Output |\n|---|---|\n| | |", criteria.EmptySection},
		{"non-goals", heading + "### Out of scope\n" + item, criteria.EmptySection},
		{"a label over a placeholder", heading + "- Frontend\n  - TBD", criteria.OnlyPlaceholders},
		{"an inline placeholder", "**Acceptance criteria:** TBD", criteria.OnlyPlaceholders},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := criteria.Read(tc.body, nil); got.Gap != tc.want {
				t.Errorf("Read(%q) = %q, want gap %q", tc.body, got, tc.want)
			}
		})
	}
}

func TestNonGoalsAreKeptApart(t *testing.T) {
	for _, tc := range []struct {
		name, body string
		want       []string
	}{
		{"a section of their own", "## Non-goals\n- PDF\n" + heading + item, []string{"PDF"}},
		{"a sub-heading", heading + "### やらないこと\n- PDF\n### 画面\n" + item, []string{"PDF"}},
		{"a bold line", heading + item + "\n**Out of scope**\n- PDF", []string{"PDF"}},
		{"an inline label", heading + item + "\n対象外：PDF", []string{"PDF"}},
		{"a list item", heading + "- Out of scope: PDF\n" + item, []string{"PDF"}},
		{"requirements marked as such", heading + item + "## Requirements (out of scope)\n- PDF", []string{"PDF"}},
		{"an item named like criteria", heading + item + "## Non-goals\n- Acceptance tests: later work", []string{"Acceptance tests: later work"}},
		{"a placeholder is none", heading + item + "## Non-goals\nNone", nil},
		{"goals are never taken for them", heading + item + "## Goals and non-goals\n- Faster exports", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			want := criteria.Reading{Criteria: []string{first}, NonGoals: tc.want}
			if diff := cmp.Diff(want, criteria.Read(tc.body, nil)); diff != "" {
				t.Errorf("Read(%q) (-want +got):\n%s", tc.body, diff)
			}
		})
	}
}

func TestLineEndsAndSpacesDoNotMatter(t *testing.T) {
	const body = heading + "- [ ] " + first + "\n- [ ] " + second + "\n\n## Out of scope\n- PDF\n"
	for name, variant := range map[string]string{
		"CRLF":              strings.ReplaceAll(body, "\n", "\r\n"),
		"lone CR":           strings.ReplaceAll(body, "\n", "\r"),
		"byte order mark":   "\ufeff" + body,
		"full-width spaces": strings.ReplaceAll(body, " ", "\u3000"),
		"no-break spaces":   strings.ReplaceAll(body, " ", "\u00a0"),
		"zero-width spaces": strings.ReplaceAll(body, "e", "e\u200b"),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(criteria.Read(body, nil), criteria.Read(variant, nil)); diff != "" {
				t.Errorf("(-clean +variant):\n%s", diff)
			}
		})
	}
}
