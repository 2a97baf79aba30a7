package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nextact/internal/need"
	"nextact/pipeline/config"
	"nextact/pipeline/job"
)

func page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(need.Root(), "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheManualListsEveryReason(t *testing.T) {
	outcomes := page(t, "outcomes.md")
	for _, code := range job.Codes()[1:] {
		if !strings.Contains(outcomes, "`"+string(code)+"`") {
			t.Errorf("docs/outcomes.md lacks %s", code)
		}
	}
}

func TestTheManualsConfigurationIsValidAndShowsTheDefaults(t *testing.T) {
	_, example, _ := strings.Cut(page(t, "configuration.md"), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	got, mistake := config.Parse([]byte(example))
	if mistake != nil {
		t.Fatal(mistake)
	}
	examples := cmpopts.IgnoreFields(config.Config{}, "Requires", "Setup", "Phases")
	if diff := cmp.Diff(config.Default(), got, examples, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}
