// Package workspace keeps a repository's mirror and the two checkouts that are fed from it.
package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"nextact/pipeline/job"
	"nextact/pipeline/process"
)

// Workspace is one slot's copy of one repository. Its paths are the same from run to run.
type Workspace struct {
	// Agent is scratch space for the agent.
	Agent *Checkout
	// Verifier holds exactly the tree under test.
	Verifier *Checkout

	dir  string
	git  git
	lock *flock.Flock
}

// Open takes the first workspace below root that no other run is using. Close gives it back.
func Open(root string, env process.Env) (*Workspace, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	for slot := 1; ; slot++ {
		dir := filepath.Join(root, strconv.Itoa(slot))
		if err := os.MkdirAll(filepath.Join(dir, "mirror.git"), 0o700); err != nil {
			return nil, fmt.Errorf("making a workspace: %w", err)
		}
		lock := flock.New(filepath.Join(dir, "lock"))
		free, err := lock.TryLock()
		if err != nil {
			return nil, fmt.Errorf("locking the workspace %s: %w", dir, err)
		}
		if free {
			w := &Workspace{dir: dir, lock: lock, git: newGit(filepath.Join(dir, "mirror.git"), env)}
			w.Agent, w.Verifier = w.checkout("agent"), w.checkout("verifier")
			return w, nil
		}
	}
}

// Close lets another run use the workspace.
func (w *Workspace) Close() error { return w.lock.Unlock() }

// Mirror is the path of the bare repository that holds every commit and tree of a run.
func (w *Workspace) Mirror() string { return w.git.dir }

// ReadFile returns a file as a commit has it, or fs.ErrNotExist.
func (w *Workspace) ReadFile(ctx context.Context, commit job.Commit, path string) ([]byte, error) {
	contents, err := w.readObjects(ctx, []string{string(commit) + ":" + path})
	if err != nil {
		return nil, err
	}
	return contents[0], nil
}

// TreeOf returns a commit's tree.
func (w *Workspace) TreeOf(ctx context.Context, commit job.Commit) (job.Hash, error) {
	tree, err := w.git.line(ctx, "rev-parse", "--verify", string(commit)+"^{tree}")
	return job.Hash(tree), err
}

// Commit stores a change as a commit in the mirror.
func (w *Workspace) Commit(ctx context.Context, change *job.Change, message string) (job.Commit, error) {
	args := []string{"commit-tree", string(change.Tree)}
	for _, parent := range change.Parents {
		args = append(args, "-p", string(parent))
	}
	commit, err := w.git.feed(ctx, message, args...)
	return job.Commit(strings.TrimSpace(commit)), err
}
