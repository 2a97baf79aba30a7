package pipeline

import (
	"slices"
	"testing"

	"nextact/pipeline/process"
)

func TestNewEnvironment(t *testing.T) {
	env := NewEnvironment(process.Env{
		"PATH=/bin", "HTTPS_PROXY=http://me:p%40ssword@proxy.invalid", "GOPROXY=https://a-token@proxy.invalid", "PGPASSWORD=of-postgres",
		"GITHUB_TOKEN=not-passed", "ANTHROPIC_API_KEY=model-key",
		"SECRET_KEY_BASE=shared-secret", "SSH_KEY_DIR=" + t.TempDir(), "MODEL=large",
	}, []string{"PGPASSWORD", "SECRET_KEY_BASE", "SSH_KEY_DIR"}, []string{"MODEL"})

	for name, want := range map[string][2]bool{
		"PATH": {true, true}, "SECRET_KEY_BASE": {true, true}, "ANTHROPIC_API_KEY": {false, true}, "MODEL": {false, true}, "GITHUB_TOKEN": {false, false},
	} {
		if got := [2]bool{env.Phases.Get(name) != "", env.Agent.Get(name) != ""}; got != want {
			t.Errorf("%s reaches the phases and the agent: %v, want %v", name, got, want)
		}
	}
	if want := []string{"p%40ssword", "p@ssword", "a-token", "of-postgres", "shared-secret", "model-key"}; !slices.Equal(env.Secrets, want) {
		t.Errorf("the secrets are %q", env.Secrets)
	}
}
