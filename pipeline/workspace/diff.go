package workspace

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"nextact/pipeline/guard"
	"nextact/pipeline/job"
)

// Diff lists the paths that differ between two trees, without their content.
func (w *Workspace) Diff(ctx context.Context, from, to job.Hash) ([]job.Entry, error) {
	out, err := w.git.feed(ctx, "", "diff-tree", "-r", "-z", "--raw", "--no-renames", string(from), string(to))
	if err != nil {
		return nil, err
	}
	var entries []job.Entry
	// Each is ":old-mode new-mode old-blob new-blob status", then the path.
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		header := strings.Fields(fields[0])
		entry := job.Entry{Path: fields[1], Mode: job.Mode(header[1])}
		if entry.Mode != job.Deleted {
			entry.Blob = job.Hash(header[3])
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Edits measures the difference between two trees.
func (w *Workspace) Edits(ctx context.Context, from, to job.Hash) ([]guard.Edit, error) {
	out, err := w.git.feed(ctx, "", "diff-tree", "-r", "-z", "--numstat", "--find-renames", string(from), string(to))
	if err != nil {
		return nil, err
	}
	var edits []guard.Edit
	// Each is "added TAB deleted TAB path". A rename has no path there, but two fields after it.
	for fields := strings.Split(out, "\x00"); len(fields) > 1; fields = fields[1:] {
		columns := strings.SplitN(fields[0], "\t", 3)
		added, _ := strconv.Atoi(columns[0]) // "-" for a binary file
		deleted, _ := strconv.Atoi(columns[1])
		edit := guard.Edit{Path: columns[2], Lines: added + deleted}
		if edit.Path == "" {
			fields = fields[2:]
			edit.Path = fields[0]
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// Load fills in the entries' content and returns its size. Past job.MaxChangeBytes it loads
// only links, which the guard must still see.
func (w *Workspace) Load(ctx context.Context, entries []job.Entry) (int, error) {
	withBlobs := func(wanted func(job.Mode) bool) (at []int, names []string) {
		for i, entry := range entries {
			if wanted(entry.Mode) {
				at, names = append(at, i), append(names, string(entry.Blob))
			}
		}
		return at, names
	}
	at, names := withBlobs(job.Mode.HasBlob)
	sizes, err := w.git.feed(ctx, strings.Join(names, "\n"), "cat-file", "--batch-check=%(objectsize)")
	if err != nil {
		return 0, err
	}
	total := 0
	for field := range strings.FieldsSeq(sizes) {
		size, err := strconv.Atoi(field)
		if err != nil {
			return 0, fmt.Errorf("reading the size of a blob: %w", err)
		}
		total += size
	}
	if total > job.MaxChangeBytes {
		at, names = withBlobs(func(mode job.Mode) bool { return mode == job.Symlink })
	}
	contents, err := w.readObjects(ctx, names)
	for i, content := range contents {
		entries[at[i]].Content = content
	}
	return total, err
}

// Patch writes a change in the form that git apply reads.
func (w *Workspace) Patch(ctx context.Context, change *job.Change, out io.Writer) error {
	return w.git.stream(ctx, nil, out, "diff-tree", "-p", "--binary", "--find-renames", string(change.From), string(change.Tree))
}

func (w *Workspace) readObjects(ctx context.Context, names []string) ([][]byte, error) {
	var out bytes.Buffer
	if err := w.git.stream(ctx, strings.NewReader(strings.Join(names, "\n")), &out, "cat-file", "--batch=%(objectsize)"); err != nil {
		return nil, err
	}
	contents := make([][]byte, len(names))
	for i, name := range names {
		header, _ := out.ReadString('\n')
		size, err := strconv.Atoi(strings.TrimSpace(header))
		if err != nil { // git wrote "NAME missing"
			return nil, fmt.Errorf("reading %s: %w", name, fs.ErrNotExist)
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(&out, content); err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
		contents[i] = content[:size]
	}
	return contents, nil
}
