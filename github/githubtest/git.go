package githubtest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// gitEnv is all that git sees, so that the user's configuration plays no part.
func gitEnv() []string {
	config := [][2]string{
		{"uploadpack.allowAnySHA1InWant", "true"},
		{"uploadpack.allowFilter", "true"},
		// Background maintenance would outlive the server.
		{"receive.autoGC", "false"},
		{"core.fsync", "none"},
	}
	env := []string{
		"PATH=" + os.Getenv("PATH"),
		"LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(config)),
	}
	for i, setting := range config {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, setting[1]))
	}
	return env
}

// gitInput is what a git command gets besides its arguments.
type gitInput struct {
	stdin string
	env   []string
}

// gitRaw returns git's output byte for byte. It does not need the lock.
func (r *Repo) gitRaw(in gitInput, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.GitDir
	cmd.Env = append(append(gitEnv(), "GIT_DIR="+r.GitDir), in.env...)
	cmd.Stdin = strings.NewReader(in.stdin)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

func (r *Repo) gitWith(in gitInput, args ...string) (string, error) {
	out, err := r.gitRaw(in, args...)
	return strings.TrimSpace(out), err
}

// Git runs git in the bare repository and returns its output, trimmed. Changes
// made this way go unnoticed: they send no webhook and move no pull request.
func (r *Repo) Git(args ...string) (string, error) {
	someone := person(maintainerLogin, time.Now())
	return r.gitWith(gitInput{env: append(someone.env("AUTHOR"), someone.env("COMMITTER")...)}, args...)
}

// lookUp resolves a revision. Both results are empty if it names no object.
func (r *Repo) lookUp(revision string) (sha, kind string, err error) {
	// Unlike rev-parse, this keeps "no such object" apart from "git failed".
	out, err := r.gitWith(gitInput{stdin: revision + "\n"}, "cat-file", "--batch-check=%(objectname) %(objecttype)")
	if err != nil || strings.HasSuffix(out, " missing") || strings.HasSuffix(out, " ambiguous") {
		return "", "", err
	}
	sha, kind, _ = strings.Cut(out, " ")
	return sha, kind, nil
}

var fullSHA = regexp.MustCompile(`^[0-9a-f]{40}$`)

// requireObject answers 422 with message unless sha is an object of that kind.
func (r *Repo) requireObject(sha, kind, message string) error {
	if !fullSHA.MatchString(sha) {
		return unprocessable(message)
	}
	_, found, err := r.lookUp(sha)
	if err == nil && found != kind {
		return unprocessable(message)
	}
	return err
}

func (r *Repo) writeBlob(content string) (string, error) {
	return r.gitWith(gitInput{stdin: content}, "hash-object", "-w", "--stdin")
}

func (r *Repo) readBlob(sha string) (string, error) {
	return r.gitRaw(gitInput{}, "cat-file", "blob", sha)
}
