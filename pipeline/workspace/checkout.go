package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"nextact/pipeline/job"
)

// Checkout is a folder of files that untrusted programs work in.
// We read it through the mirror and an index of our own, never through the .git inside it.
type Checkout struct {
	Dir string

	index  string
	mirror string
	git    git
}

func (w *Workspace) checkout(name string) *Checkout {
	dir := filepath.Join(w.dir, name)
	index := dir + ".index"
	g := w.git.with("GIT_WORK_TREE="+dir, "GIT_INDEX_FILE="+index)
	g.dir = dir
	return &Checkout{Dir: dir, index: index, mirror: w.Mirror(), git: g}
}

// Restore makes the checkout hold exactly a commit's files. Unchanged files are not rewritten.
func (c *Checkout) Restore(ctx context.Context, commit job.Commit) error {
	err := c.restore(ctx, commit)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// Git cannot clean all that a program may leave, such as a read-only folder.
	if err := errors.Join(removeAll(c.Dir), os.RemoveAll(c.index)); err != nil {
		return err
	}
	return c.restore(ctx, commit)
}

func (c *Checkout) restore(ctx context.Context, commit job.Commit) error {
	if info, err := os.Lstat(c.Dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder", c.Dir)
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	if err := c.git.run(ctx, "read-tree", "--reset", "-u", string(commit)); err != nil {
		return err
	}
	if err := c.git.run(ctx, "clean", "-ffdxq"); err != nil {
		return err
	}
	if err := c.emptySubmodules(ctx); err != nil {
		return err
	}
	return c.plantGitFolder(ctx, commit)
}

// emptySubmodules clears the folders that git clean passes over.
func (c *Checkout) emptySubmodules(ctx context.Context) error {
	if _, err := os.Lstat(filepath.Join(c.Dir, ".gitmodules")); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	listed, err := c.git.feed(ctx, "", "ls-files", "--stage", "-z")
	for entry := range strings.SplitSeq(listed, "\x00") {
		if _, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, string(job.Submodule)) {
			dir := filepath.Join(c.Dir, path)
			err = errors.Join(err, removeAll(dir), os.Mkdir(dir, 0o700))
		}
	}
	return err
}

// plantGitFolder gives the checkout a .git of its own, so that git status, log and describe work in it.
// It has no remote and no credential, and borrows the mirror's objects.
func (c *Checkout) plantGitFolder(ctx context.Context, commit job.Commit) error {
	tags, err := c.git.feed(ctx, "", "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
	if err != nil {
		return err
	}
	dir := filepath.Join(c.Dir, ".git")
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	config := "[user]\nname = nextact\nemail = nextact@localhost\n"
	if format := objectFormat(commit); format != "sha1" {
		config += "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = " + format + "\n"
	}
	files := map[string][]byte{
		"packed-refs":             []byte(tags),
		"HEAD":                    []byte("ref: refs/heads/nextact\n"),
		"refs/heads/nextact":      []byte(commit + "\n"),
		"objects/info/alternates": []byte(filepath.Join(c.mirror, "objects") + "\n"),
		"config":                  []byte(config),
	}
	for name, source := range map[string]string{"index": c.index, "shallow": filepath.Join(c.mirror, "shallow")} {
		content, err := os.ReadFile(source)
		if err == nil {
			files[name] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return err
		}
	}
	// Git tells a fresh edit from an old file by the index's own time.
	info, err := os.Stat(c.index)
	if err != nil {
		return err
	}
	return os.Chtimes(filepath.Join(dir, "index"), info.ModTime(), info.ModTime())
}

// Overlay turns a restored checkout's files into another tree's, as edits that are not committed.
func (c *Checkout) Overlay(ctx context.Context, tree job.Hash) error {
	return c.git.run(ctx, "read-tree", "--reset", "-u", string(tree))
}

// removeAll also removes folders that were made read-only.
func removeAll(dir string) error {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what stays in the way
		}
		return nil
	})
	return os.RemoveAll(dir)
}
