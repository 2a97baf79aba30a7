// Package need finds what some tests need from outside the repository.
// Without it they skip with a message, except in CI, where they fail.
package need

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root is the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// OptionalShared returns the path of a file in the folder of third-party samples, or "" outside CI if it is absent.
func OptionalShared(t testing.TB, name string) string {
	t.Helper()
	return find(t, filepath.Join(Root(), "..", "shared", name))
}

// Shared is OptionalShared for a test that is pointless without the file.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := OptionalShared(t, name)
	if path == "" {
		t.Skipf("needs ../shared/%s", name)
	}
	return path
}

// Claude returns the folder of the pinned Claude Code that `make test` installs. No other copy is ever run.
func Claude(t testing.TB) string {
	t.Helper()
	program := find(t, filepath.Join(Root(), ".tools", "node_modules", ".bin", "claude"))
	if program == "" {
		t.Skip("needs Claude Code in .tools; install Node.js and run `make test`")
	}
	return filepath.Dir(program)
}

func find(t testing.TB, path string) string {
	t.Helper()
	_, err := os.Stat(path)
	if err == nil {
		return path
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("no test may be skipped in CI: %v", err)
	}
	return ""
}
