package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cenkalti/backoff/v5"

	"nextact/pipeline/job"
)

// fetchTries span about four seconds, for which GitHub may refuse a new token.
const fetchTries = 5

// Source is where commits come from.
type Source struct {
	// URL is an HTTP address or a local path.
	URL string
	// Token can only read, and is used only to fetch.
	Token string
	// Shallow leaves out the history, whose content a partial clone lacks.
	Shallow bool
}

// Fetch makes sure that the mirror has the commits. It asks for a source only if one is missing.
func (w *Workspace) Fetch(ctx context.Context, source func(context.Context) (Source, error), commits ...job.Commit) error {
	if err := w.prepareMirror(ctx, commits[0]); err != nil {
		return err
	}
	// A ref is written only after a whole fetch, so it proves more than the commit's presence.
	held, err := w.git.line(ctx, "for-each-ref", "--format=%(objectname)", "refs/fetched")
	if err != nil {
		return err
	}
	var refspecs []string
	for i, commit := range commits {
		if !strings.Contains(held, string(commit)) {
			refspecs = append(refspecs, fmt.Sprintf("+%s:refs/fetched/%d", commit, i))
		}
	}
	if len(refspecs) == 0 {
		return nil
	}
	from, err := source(ctx)
	if err != nil {
		return err
	}
	args := append([]string{"fetch", "--quiet", "--no-write-fetch-head", "--update-shallow", "--", from.URL}, refspecs...)
	if from.Shallow {
		args = slices.Insert(args, 1, "--depth=1")
	}
	if from.Token == "" {
		// The user's own git has accepted this repository, perhaps by a setting that ours does not read.
		args = slices.Insert(args, 1, "--upload-pack=git -c safe.directory='*' upload-pack")
		return w.git.run(ctx, args...)
	}
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		return struct{}{}, w.git.with(from.environment()...).run(ctx, args...)
	}, backoff.WithMaxTries(fetchTries))
	return err
}

// environment keeps the token out of arguments and files, and gives up on a stalled transfer.
func (s Source) environment() []string {
	return []string{
		"GIT_HTTP_LOW_SPEED_LIMIT=1", "GIT_HTTP_LOW_SPEED_TIME=120",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=http." + s.URL + ".extraHeader",
		"GIT_CONFIG_VALUE_0=Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+s.Token)),
	}
}

// objectFormat names the hash that a commit's repository uses.
func objectFormat(commit job.Commit) string {
	if len(commit) == 2*sha256.Size {
		return "sha256"
	}
	return "sha1"
}

func (w *Workspace) prepareMirror(ctx context.Context, sample job.Commit) error {
	if _, err := os.Stat(filepath.Join(w.Mirror(), "objects")); errors.Is(err, fs.ErrNotExist) {
		return w.git.run(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+objectFormat(sample))
	}
	// We hold the workspace, so a lock in it was left by a git that was killed.
	for _, pattern := range []string{"*.index.lock", "mirror.git/*.lock", "mirror.git/refs/*/*.lock"} {
		locks, _ := fs.Glob(os.DirFS(w.dir), pattern) // the patterns are valid
		for _, lock := range locks {
			if err := os.Remove(filepath.Join(w.dir, lock)); err != nil {
				return err
			}
		}
	}
	return nil
}
