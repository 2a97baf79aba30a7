package config

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"nextact/pipeline/job"
)

const minimal = "phases:\n  - {name: test, run: go test ./...}\n"

const full = `# every key
label: Agent
language: JA
runner: [macOS, gpu]
agent:
  use: claude
  models: {implement: some-model}
requires: [swiftlint]
setup: |
  npm ci
  ./prepare.sh

phases:
  - name: ビルド
    run: make
    timeout: 90s
limits: {files: 5, lines: 50, same_phase: 0, attempts: 2, time: 1h30m, cost_usd: 2.5}
criteria: {headings: [Goal]}
protect: ["docs/**"]
allow: [Makefile]
review: {enabled: false}
draft: always
plan: false
`

func mustParse(t *testing.T, source string) Config {
	t.Helper()
	config, mistake := Parse([]byte(source))
	if mistake != nil {
		t.Fatal(mistake)
	}
	return config
}

func TestDefaults(t *testing.T) {
	for _, source := range []string{minimal, minimal + "limits:\nagent: {}\nprotect:\n"} {
		config := mustParse(t, source)
		want := job.Limits{Files: 30, Lines: 1000, SamePhase: 2, Attempts: 6, Time: 3 * time.Hour, CostUSD: 20}
		if config.JobLimits() != want || config.Label != "nextact" || config.Language != "auto" || config.Agent.Use != UseClaude {
			t.Errorf("%q gave %+v", source, config)
		}
	}
	if limits := mustParse(t, minimal+"limits: {files: 3}\n").JobLimits(); limits.Files != 3 || limits.Lines != 1000 {
		t.Errorf("one limit changed the others: %+v", limits)
	}
}

func TestEveryKeyIsReadHoweverTheFileWasSaved(t *testing.T) {
	want := Config{
		Label: "Agent", Language: "ja", Runner: []string{"macos", "gpu"},
		Agent:    Agent{Use: UseClaude, Models: Models{Implement: "some-model"}},
		Requires: []string{"swiftlint"}, Setup: "npm ci\n./prepare.sh\n",
		Phases:   []Phase{{Name: "ビルド", Run: "make", Timeout: Duration(90 * time.Second)}},
		Limits:   Limits{Files: 5, Lines: 50, Attempts: 2, Time: Duration(90 * time.Minute), CostUSD: 2.5},
		Criteria: Criteria{Headings: []string{"Goal"}}, Protect: []string{"docs/**"}, Allow: []string{"Makefile"}, Draft: "always",
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{
		"clean": full, "CRLF": strings.ReplaceAll(full, "\n", "\r\n"), "CR": strings.ReplaceAll(full, "\n", "\r"),
		"byte order mark": "\ufeff" + full, "UTF-16": utf16, "document marks": "\n\n---\n" + full + "...\n", "no last line end": strings.TrimSpace(full),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, mustParse(t, source)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMistakesNameTheirCauseAndLine(t *testing.T) {
	for _, tc := range []struct {
		source string
		line   int
		text   string
	}{
		{"", 0, "empty"},
		{"# only a comment\n", 0, "empty"},
		{"label: x\n", 0, "phases must list at least one phase"},
		{"just words\n", 1, "mapping is expected"},
		{minimal + "lable: x\n", 3, `unknown key "lable"`},
		{minimal + "Label: x\n", 3, `unknown key "Label"`},
		{minimal + "limits:\n  file: 3\n", 4, `unknown key "file"`},
		{minimal + "  - name: b\n    run: b\n    retry: 2\n", 5, `unknown key "retry"`},
		{minimal + "xcode:\n  scheme: App\n", 3, "xcode is not built yet"},
		{minimal + "base:\n", 3, "base is not built yet"},
		{minimal + "  - {name: b, run: b, junit: r.xml}\n", 3, "phases[1].junit is not built yet"},
		{minimal + "agent:\n  models:\n    review: m\n", 5, "agent.models.review is not built yet"},
		{minimal + "agent: {use: codex}\n", 3, "not built yet"},
		{minimal + "review:\n  enabled: true\n", 4, "not built yet"},
		{minimal + "plan: true\n", 3, "not built yet"},
		{minimal + "draft: auto\n", 3, "not built yet"},
		{minimal + "label: a\nlabel: b\n", 4, "already defined"},
		{minimal + "---\nlabel: b\n", 4, "second YAML document"},
		{minimal + "label: [a\n", 3, "']' not found"},
		{minimal + "agent:\n\tuse: claude\n", 4, "not tabs"},
		{"label:\u00a0x\n" + minimal, 1, "no-break or full-width space"},
		{minimal + "agent:\n\u3000use: claude\n", 4, "full-width space"},
		{"```yaml\n" + minimal + "```\n", 1, "code fence"},
		{minimal + "  - name: b\n    run: ! grep TODO a\n", 4, "put the value in quotes"},
		{minimal + "label: [a]\n", 3, "a single value"},
		{minimal + "label: nextact:running\n", 3, "labels that nextact sets"},
		{minimal + "language: fr\n", 3, "auto or en or ja"},
		{minimal + "requires: git\n", 3, "sequence is expected"},
		{minimal + "agent:\n  use: command\n", 3, "agent.command must give a command"},
		{minimal + "agent:\n  command: ./a\n", 4, "no effect without"},
		{minimal + "limits:\n  lines: 1.000\n", 4, "limits.lines must be a whole number"},
		{minimal + "limits:\n  attempts: 0\n", 4, "at least 1"},
		{minimal + "limits:\n  time: 30\n", 4, "limits.time must be a length of time"},
		{minimal + "limits:\n  cost_usd: $5\n", 4, "a number"},
		{minimal + "protect: ['a[']\n", 3, "not a valid glob"},
		{minimal + "  - {name: Test, run: b}\n", 3, "repeats"},
		{minimal + "  - name: b\n", 3, "phases[1].run must give a command"},
		{minimal + "  - run: b\n", 3, "phases[1].name is missing"},
		{minimal + "  - {name: b, run: '# later'}\n", 3, "must give a command"},
		{minimal + "  - {name: b, run: 'echo \"a'}\n", 3, "not valid bash"},
		{"label: " + strings.Repeat("[", 60000), 0, "words and marks"},
		{minimal + strings.Repeat("# padding\n", MaxBytes), 0, "larger than"},
	} {
		t.Run(tc.text, func(t *testing.T) {
			_, mistake := Parse([]byte(tc.source))
			if mistake == nil || mistake.Line != tc.line || !strings.Contains(mistake.Text, tc.text) {
				t.Errorf("got %v; want line %d: %s", mistake, tc.line, tc.text)
			}
		})
	}
}

func TestABrokenFileStillGivesItsLabelAndLanguage(t *testing.T) {
	config, mistake := Parse([]byte("label: \"do it\" # ours\nlanguage: ja\nphases: [{\n"))
	if mistake == nil || config.Label != "do it" || config.Language != "ja" {
		t.Errorf("got label %q, language %q, mistake %v", config.Label, config.Language, mistake)
	}
}

func TestScriptsThatACommandRunsAreProtected(t *testing.T) {
	for command, want := range map[string][]string{
		"./test.sh --all":                        {"test.sh"},
		"A=1 scripts/lint | tee log":             {"scripts/lint"},
		"bash -e 'ci/my [1].sh' && make":         {`ci/my \[1\].sh`},
		"cd ios && ./gradlew test":               {"gradlew", "ios/gradlew"},
		"go test ./pkg/a_test.go":                nil,
		"/usr/bin/true; ../outside.sh":           nil,
		`"$TOOLS/run" x; for f in a; do :; done`: nil,
	} {
		got := Config{Phases: []Phase{{Run: command}}}.PathRules().Protect
		if !slices.Equal(got, want) {
			t.Errorf("%s protects %q, want %q", command, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte("a: &a [*a]\nphases: *a\n"))
	f.Fuzz(func(t *testing.T, source []byte) {
		config, mistake := Parse(source)
		config.PathRules()
		if config.Label == "" || (mistake == nil && len(config.Phases) == 0) {
			t.Errorf("got %+v with mistake %v", config, mistake)
		}
	})
}
