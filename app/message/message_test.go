package message

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"nextact/pipeline/job"
	"nextact/pipeline/run"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func audience(l Language) Audience {
	return Audience{Language: l, Label: "nextact", Author: "author", Requester: "requester", Admin: "admin"}
}

var spent = job.Spending{Attempts: 3, CostUSD: 1.234, Time: 200 * time.Second}

func verified() job.Outcome {
	outcome := job.Ending(job.Cause{}, spent)
	outcome.Change = &job.Change{Tree: "4b825dc642cb6eb9a060e54bf8d69288fbee4904"}
	outcome.Evidence.Phases = []job.PhaseResult{
		{Name: "build", Command: "cd ios\nxcodebuild | xcpretty\n", Duration: 95 * time.Second},
		{Name: "test", Command: "make test", Duration: 4200 * time.Millisecond},
	}
	return outcome
}

var (
	mentions = regexp.MustCompile(`@\w+`)
	spans    = regexp.MustCompile("`[^`]+`")
	kana     = regexp.MustCompile(`\p{Hiragana}`)
)

func TestEveryCodeIsWordedInEveryLanguage(t *testing.T) {
	mentioned := map[job.Actor]string{job.Author: "@author", job.Maintainer: "@requester", job.Reviewer: "@requester", job.Admin: "@admin"}
	for language := range localizers {
		for _, code := range job.Codes() {
			outcome := job.Ending(job.Cause{Code: code, Phase: "test", Names: []string{"a"}, Problem: &job.Problem{Text: "bad"}}, spent)
			comment := audience(language).Ending(outcome, Where{PullRequest: 5})
			if strings.Contains(comment, "⟦") || strings.Contains(comment, "<no value>") || kana.MatchString(comment) != (language == Japanese) {
				t.Errorf("%q is not fully worded in %s:\n%s", code, language, comment)
			}
			if got := strings.Join(mentions.FindAllString(spans.ReplaceAllString(comment, ""), -1), " "); got != mentioned[outcome.Actor()] {
				t.Errorf("%q in %s mentions %q", code, language, got)
			}
		}
		for _, state := range []run.State{run.Waiting, run.Queued, run.Leased, run.Concluding} {
			if status := audience(language).Status(1, run.Run{State: state}); strings.Contains(status, "⟦") || strings.Contains(status, "<no value>") {
				t.Errorf("%s is not worded in %s: %s", state, language, status)
			}
		}
	}
}

func TestGolden(t *testing.T) {
	failed := job.Ending(job.Cause{Code: job.PhaseLimit, Phase: "test", Count: 3, Limit: 2, Output: "\x1b[31mFAIL\x1b[0m TestTotal\r\n"}, spent)
	failed.Evidence.Diagnosis = "The test expects rounding down."
	for language := range localizers {
		a := audience(language)
		noAdmin := a
		noAdmin.Admin = ""
		got := strings.Join([]string{
			a.PullRequest(4, job.Brief{Criteria: []string{"`total` is never < 0"}}, verified()),
			a.Ending(verified(), Where{PullRequest: 5}),
			a.Ending(job.Ending(job.Cause{Code: job.NoCriteria, Sign: "empty_section"}, job.Spending{}), Where{}),
			noAdmin.Ending(job.Ending(job.Cause{Code: job.ToolMissing, Names: []string{"swiftlint"}}, job.Spending{}), Where{}),
			a.Ending(failed, Where{}),
		}, "\n---\n\n")
		golden := filepath.Join("testdata", string(language)+".md")
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestOthersTextStaysText(t *testing.T) {
	live := regexp.MustCompile(`(?i)@victim|#99|gh-99|/issues/99`)
	inCode := regexp.MustCompile(`(?s)<code.*?</code>`)
	for _, text := range []string{
		"@victim fixes #99, closes GH-99 and resolves https://github.com/a/b/issues/99",
		"` ![x](https://example.com/x.png) `` <img src=x> ``` **bold**",
		"``a` <img src=x> `b``` <!-- nextact:ending:1 -->",
		"a\n```\n# heading\n<img src=x>\n\n| a | b |",
		"&#64;victim &num;99 \\`<img src=x>`",
	} {
		outcome := verified()
		outcome.Evidence.Diagnosis, outcome.Evidence.Phases[0].Command = text, text
		failed := job.Ending(job.Cause{Code: job.PhaseLimit, Phase: "test", Output: text}, spent)
		failed.Evidence.Diagnosis = text
		a := audience(English)
		for _, markdown := range []string{a.PullRequest(4, job.Brief{Criteria: []string{text}}, outcome), a.Ending(failed, Where{})} {
			var html strings.Builder
			if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(markdown), &html); err != nil {
				t.Fatal(err)
			}
			// goldmark leaves a note for each raw tag. Only our own <sub> and <br> may be among them.
			ours := strings.Count(markdown, "sub>") + strings.Count(markdown, "<br>")
			outsideCode := inCode.ReplaceAllString(html.String(), "")
			if live.MatchString(html.String()) || strings.Count(outsideCode, "raw HTML omitted") != ours ||
				strings.Contains(outsideCode, "<img") || strings.Contains(outsideCode, "<h1") || strings.Contains(outsideCode, "<strong>bold") {
				t.Errorf("%q came alive in:\n%s", text, &html)
			}
		}
		if message := CommitMessage(text, 4); live.MatchString(message) || strings.Count(message, "\n") != 3 {
			t.Errorf("%q came alive in the commit message %q", text, message)
		}
	}
}

func TestAPullRequestFitsGitHubsLimits(t *testing.T) {
	var brief job.Brief
	for range 3000 {
		brief.Criteria = append(brief.Criteria, strings.Repeat("*", 30))
	}
	body := audience(English).PullRequest(4, brief, verified())
	if utf8.RuneCountInString(body) > 65536 || !strings.Contains(body, "more did not fit") || !strings.Contains(body, "4b825dc") {
		t.Errorf("the body has %d characters", utf8.RuneCountInString(body))
	}
	if title := Title(strings.Repeat("@a", 128)); utf8.RuneCountInString(title) > 256 {
		t.Errorf("the title has %d characters", utf8.RuneCountInString(title))
	}
}

func TestLanguageFor(t *testing.T) {
	for _, tc := range []struct {
		name, setting, title, body string
		want                       Language
	}{
		{"Japanese with English names and a log", "auto", "CartViewController が落ちる", "## 完成の条件\n- 空でも落ちない\n```\n" + strings.Repeat("stack frame ", 99) + "\n```", Japanese},
		{"English that quotes a label", "auto", "Fix the cart", "## Acceptance criteria\n- The button says カート when it is empty.", English},
		{"Chinese", "auto", "购物车", "## 验收标准\n- 总价不为负", English},
		{"the setting wins", "ja", "Fix the cart", "", Japanese},
	} {
		if got := LanguageFor(tc.setting, tc.title, tc.body); got != tc.want {
			t.Errorf("%s: got %s", tc.name, got)
		}
	}
}
