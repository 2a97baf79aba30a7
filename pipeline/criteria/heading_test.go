package criteria_test

import (
	"slices"
	"testing"

	"nextact/pipeline/criteria"
)

func TestHeadingsAreReadAsPeopleWriteThem(t *testing.T) {
	for kind, headings := range map[string][]string{
		"Markdown":   {"# ACCEPTANCE CRITERIA #", "##Acceptance criteria", "Acceptance criteria\n===", "完了条件\n--", "> ## DoD"},
		"bold":       {"**Acceptance criteria**", "__Done when__:", "***AC:***", "<b>Requirements</b>", "**Acceptance criteria** (required)"},
		"plain":      {"Acceptance criteria", "_Acceptance criteria:_", "Some context.\nDone when:", "要件：", "Done when..."},
		"symbols":    {"【完成の条件】", "■ 完了条件", "●完了条件", "＜受け入れ条件＞", "[Acceptance criteria]", "**【完了条件】**"},
		"emoji":      {"## ✔️ Acceptance criteria ✨", ":dart: Acceptance criteria", "🎯 **Success criteria**", "### Exit criteria :tada:"},
		"numbered":   {"## 3.1 Acceptance criteria", "## IV. Requirements", "1. Acceptance criteria", "## 三、验收标准", "## ②完了条件"},
		"bilingual":  {"## 完了条件 / Definition of Done", "## 受け入れ条件 Acceptance Criteria", "Acceptance criteria（完成の条件）"},
		"qualified":  {"## Proposed acceptance criteria", "## Acceptance criteria for the export", "## このIssueの完了条件", "## Acceptance criteria: export", "## 機能要件"},
		"HTML":       {"<h3 align=\"left\">Acceptance criteria</h3>", "<details open>\n<summary>\n<b>AC</b>\n</summary>", "<br>\n## AC"},
		"languages":  {"## 驗收標準", "## 완료조건", "## Abnahmekriterien", "## CRITERIOS DE ACEPTACIÓN", "## Critérios de aceite", "## Critères de réussite"},
		"full width": {"## ＡＣ"},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, h := range headings {
				if got := criteria.Read(h+"\n"+item, nil); !slices.Equal(got.Criteria, []string{first}) {
					t.Errorf("under %q: got %q", h, got)
				}
			}
		})
	}
}

func TestALabelMayShareItsLineWithTheCriterion(t *testing.T) {
	for _, label := range []string{"AC: ", "**AC:** ", "**Done when**: ", "**DoD** - ", "【完了条件】", "■完了条件：", "- AC: ", "## AC: ", "_AC:_ ", "Acceptance criteria - ", "■完了条件\u3000"} {
		if got := criteria.Read(label+first, nil); !slices.Equal(got.Criteria, []string{first}) {
			t.Errorf("after %q: got %q", label, got)
		}
	}
}

func TestAMentionIsNoHeading(t *testing.T) {
	for kind, lines := range map[string][]string{
		"a sentence":      {"We need tests and acceptance criteria", "**Acceptance criteria** are missing", "Nobody wrote the\nacceptance criteria", "完了条件はまだない"},
		"a check box":     {"- [ ] Acceptance criteria", "- [x] **Definition of done**"},
		"a link":          {"[Acceptance criteria](https://example.com)"},
		"another subject": {"## System requirements", "## Why we need acceptance criteria", "## AC adapter", "## ACアダプター", "## Definition of Ready", "## requirements.txt"},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, l := range lines {
				if got := criteria.Read(l+"\n\n"+item, nil); got.Gap != criteria.NoHeading {
					t.Errorf("under %q: got %q", l, got)
				}
			}
		})
	}
}

func TestARepositoryAddsItsOwnHeadings(t *testing.T) {
	own := []string{"## Expected behaviour", "Goal", "確認項目", "", "**"}
	for _, h := range []string{"### 🎯 EXPECTED BEHAVIOUR", "Goal:", "【確認項目】", "## Acceptance criteria"} {
		if got := criteria.Read(h+"\n"+item, own); !slices.Equal(got.Criteria, []string{first}) {
			t.Errorf("under %q: got %q", h, got)
		}
	}
	if got := criteria.Read("## ***\n"+item, own); got.Gap != criteria.NoHeading {
		t.Errorf("a blank name matched a blank heading: got %q", got)
	}
}
