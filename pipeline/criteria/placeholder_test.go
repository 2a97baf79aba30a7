package criteria_test

import (
	"testing"

	"nextact/pipeline/criteria"
)

func TestPlaceholdersAreNotCriteria(t *testing.T) {
	for kind, texts := range map[string][]string{
		"nothing":   {"_No response_", "N/A", "**T.B.D.**", "`TODO`", "None yet.", "???", "xxx", "&nbsp;", "特になし", "未定です", "暂无", "해당 없음"},
		"numbered":  {"Criterion 1", "AC-2:", "First criterion", "Requirement A", "受け入れ条件その１", "条件A", "Critère 1", "标准一"},
		"blanks":    {"[what must be true]", "<your criteria>", "{{outcome_1}}", "(describe the result)", "As a [role], I want [goal]", "〇〇ができること", "Criterion 1: (what to check)"},
		"scenarios": {"Given\nWhen\nThen", "Given [context], when [action], then [outcome]", "Scenario: login\nGiven ...\nWhen ...\nThen ...", "前提:\nもし:\nならば:"},
		"put off":   {"TBD - ask Maya", "TBD after the review", "I'll add these later", "Will be defined with the team", "後日追記します", "デザイン確定後に記載", "Por definir", "Wird noch ergänzt"},
		"guidance":  {"Describe the acceptance criteria here.", "List the conditions that must be met", "完了の条件を箇条書きで記載してください"},
		"pointers":  {"See above", "#41", "Closes #41", "https://example.com/spec", "![shot](a.png)", "cc @maya"},
		"withdrawn": {"~~" + first + "~~"},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, text := range texts {
				if got := criteria.Read(heading+text, nil); got.Gap != criteria.OnlyPlaceholders {
					t.Errorf("%q: got %q", text, got)
				}
			}
		})
	}
}

func TestCriteriaMayResemblePlaceholders(t *testing.T) {
	for _, text := range []string{
		"TBD is shown when there is no date", "None of the links is broken", "TODO comments are gone", "N/A appears in empty cells",
		"[API] returns 200", "Criterion 1: names are unique", "Add conditions to the rule editor", "CI passes", "1234 → 1,234",
		"Description: wraps at 80 columns", "エラーなし", "下書きに後で追記できる", "「理由を記入してください」と表示される", "`parse(\"\")` is nil",
		"Requirements are listed on the job page", "`GET /health`: 200", "Ошибок нет",
	} {
		if got := criteria.Read(heading+"- "+text, nil); len(got.Criteria) != 1 || got.Criteria[0] != text {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
