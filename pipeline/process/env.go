package process

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Env is a process's whole environment, as NAME=value. The last of two equal names wins.
type Env []string

// MachineVariables are passed on to every child: they say where tools are and how to
// reach the network. Nothing else is inherited, as a service's environment holds secrets.
var MachineVariables = []string{
	"PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG", "LC_ALL", "LC_CTYPE",
	"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	"SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS",
	"DEVELOPER_DIR", "SDKROOT", "JAVA_HOME", "ANDROID_HOME", "GRADLE_USER_HOME",
	"GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "GOFLAGS", "GOPROXY", "GOPRIVATE", "GOSUMDB", "GOTOOLCHAIN",
	"CARGO_HOME", "RUSTUP_HOME", "GEM_HOME", "GEM_PATH", "RBENV_ROOT", "PYENV_ROOT", "VIRTUAL_ENV", "NVM_DIR",
}

// Get returns the value of name, or "".
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// Only returns the entries with these names.
func (e Env) Only(names ...string) Env {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(names, name)
	})
}

// With returns e with more entries.
func (e Env) With(entries ...string) Env { return slices.Concat(e, entries) }

// LookPath finds a program on e's PATH, which need not be this process's own.
func (e Env) LookPath(program string) (string, error) {
	if filepath.IsAbs(program) {
		return exec.LookPath(program)
	}
	for _, dir := range filepath.SplitList(e.Get("PATH")) {
		// A relative entry would find programs in whichever checkout is current.
		if !filepath.IsAbs(dir) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("looking for %s: %w", program, exec.ErrNotFound)
}

// Has reports whether a program is on e's PATH.
func (e Env) Has(program string) bool {
	_, err := e.LookPath(program)
	return err == nil
}
