package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"nextact/pipeline/job"
)

// Import rebuilds, in the mirror, a change that was made elsewhere.
func (w *Workspace) Import(ctx context.Context, change *job.Change) error {
	for _, entry := range change.Entries {
		if !entry.Mode.HasBlob() {
			continue
		}
		if _, err := w.git.feed(ctx, string(entry.Content), "hash-object", "-w", "--stdin"); err != nil {
			return err
		}
	}
	tree, err := w.Apply(ctx, change.From, change.Entries)
	if err == nil && tree != change.Tree {
		err = fmt.Errorf("earlier work was rebuilt as tree %s, not %s", tree, change.Tree)
	}
	return err
}

// Apply returns the tree that results from laying entries over another. The mirror must have their blobs.
func (w *Workspace) Apply(ctx context.Context, from job.Hash, entries []job.Entry) (job.Hash, error) {
	// Deletions go first, as a folder may take a deleted file's place.
	var deletions, additions strings.Builder
	for _, entry := range entries {
		if entry.Mode == job.Deleted {
			fmt.Fprintf(&deletions, "0 %s\t%s\x00", strings.Repeat("0", len(from)), entry.Path)
		} else {
			fmt.Fprintf(&additions, "%s %s\t%s\x00", entry.Mode, entry.Blob, entry.Path)
		}
	}
	scratch := w.git.with("GIT_INDEX_FILE=" + filepath.Join(w.dir, "scratch.index"))
	if err := scratch.run(ctx, "read-tree", string(from)); err != nil {
		return "", err
	}
	if _, err := scratch.feed(ctx, deletions.String()+additions.String(), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	tree, err := scratch.line(ctx, "write-tree")
	return job.Hash(tree), err
}
