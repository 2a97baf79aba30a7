package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"nextact/pipeline/config"
	"nextact/pipeline/job"
	"nextact/pipeline/process"
)

// repository is the user's own, which is read with the user's own git settings.
type repository struct {
	root string
	head job.Commit
}

var errGitFailed = errors.New("git failed")

func git(ctx context.Context, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	result, err := process.Run(ctx, process.Command{Args: append([]string{"git"}, args...), Env: os.Environ(), Stdout: &stdout, Stderr: &stderr})
	if err == nil && result.Exit != 0 {
		err = fmt.Errorf("%w: %s", errGitFailed, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.String(), err
}

func findRoot(ctx context.Context) (string, error) {
	root, err := git(ctx, "rev-parse", "--show-toplevel")
	return strings.TrimSuffix(root, "\n"), err
}

func openRepository(ctx context.Context) (repository, error) {
	root, err := findRoot(ctx)
	if errors.Is(err, errGitFailed) {
		return repository{}, usagef("run this inside a git repository (%w)", err)
	} else if err != nil {
		return repository{}, err
	}
	head, err := git(ctx, "rev-parse", "--verify", "HEAD^{commit}")
	if errors.Is(err, errGitFailed) {
		return repository{}, usagef("the repository has no commit to start from")
	}
	return repository{root: root, head: job.Commit(strings.TrimSpace(head))}, err
}

// config reads the configuration as it is committed.
func (r repository) config(ctx context.Context) (config.Config, *config.Error) {
	source, err := git(ctx, "cat-file", "blob", string(r.head)+":"+config.Path)
	if err != nil {
		return config.Default(), config.ErrMissing
	}
	return config.Parse([]byte(source))
}

// hasEdits reports whether tracked files differ from HEAD. It leaves the index as it is.
func (r repository) hasEdits(ctx context.Context) bool {
	status, _ := git(ctx, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no") // only a note depends on it
	return status != ""
}

// isPartial reports whether this is a clone that lacks the content of older commits.
func (r repository) isPartial(ctx context.Context) bool {
	_, err := git(ctx, "config", "--get-regexp", `^remote\..*\.promisor$`, "true")
	return err == nil
}

func (r repository) hasBranch(ctx context.Context, name string) bool {
	_, err := git(ctx, "show-ref", "--verify", "refs/heads/"+name)
	return err == nil
}

// addBranch copies a commit from another repository to a new branch.
func (r repository) addBranch(ctx context.Context, name, from string, commit job.Commit) error {
	_, err := git(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc",
		"--", from, fmt.Sprintf("%s:refs/heads/%s", commit, name))
	return err
}

// workingConfig reads the configuration as it is saved, from the top of the repository if there is one.
func workingConfig(ctx context.Context) (config.Config, *config.Error) {
	root, _ := findRoot(ctx) // "" is the current folder
	source, err := os.ReadFile(filepath.Join(root, config.Path))
	if os.IsNotExist(err) {
		return config.Default(), config.ErrMissing
	} else if err != nil {
		return config.Default(), &config.Error{Text: err.Error()}
	}
	return config.Parse(source)
}
