package githubtest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeSymlink    = "120000"
	modeDirectory  = "040000"
	modeSubmodule  = "160000"
)

// objectKind is the type of object that an entry of each mode points to.
var objectKind = map[string]string{
	modeFile:       "blob",
	modeExecutable: "blob",
	modeSymlink:    "blob",
	modeDirectory:  "tree",
	modeSubmodule:  "commit",
}

type treeEntry struct {
	path, mode, sha string
	size            int // of a blob
}

// listTree runs ls-tree with the given arguments.
func (r *Repo) listTree(args ...string) ([]treeEntry, error) {
	out, err := r.gitRaw(gitInput{env: []string{"GIT_LITERAL_PATHSPECS=1"}}, append([]string{"ls-tree", "-z", "--long"}, args...)...)
	if err != nil {
		return nil, err
	}
	var entries []treeEntry
	for record := range strings.FieldsFuncSeq(out, func(c rune) bool { return c == 0 }) {
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about) // mode, kind, sha, size
		entry := treeEntry{path: name, mode: fields[0], sha: fields[2]}
		if fields[1] == "blob" {
			if entry.size, err = strconv.Atoi(fields[3]); err != nil {
				return nil, fmt.Errorf("reading the size of %s: %w", name, err)
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// flatTree is a tree being edited: all that is not a directory, by full path.
type flatTree map[string]treeEntry

func (r *Repo) readFlatTree(treeish string) (flatTree, error) {
	entries, err := r.listTree("-r", treeish)
	if err != nil {
		return nil, err
	}
	files := flatTree{}
	for _, entry := range entries {
		files[entry.path] = entry
	}
	return files, nil
}

// remove deletes a file or a whole directory, and reports whether there was one.
func (t flatTree) remove(name string) bool {
	before := len(t)
	maps.DeleteFunc(t, func(p string, _ treeEntry) bool { return p == name || strings.HasPrefix(p, name+"/") })
	return len(t) < before
}

// put adds entry, replacing a directory at its path and files where its parents belong.
func (t flatTree) put(entry treeEntry) {
	t.remove(entry.path)
	for parent := path.Dir(entry.path); parent != "." && parent != "/"; parent = path.Dir(parent) {
		delete(t, parent)
	}
	t[entry.path] = entry
}

func (r *Repo) writeFlatTree(files flatTree) (sha string, err error) {
	scratch, err := os.MkdirTemp(r.GitDir, "index-")
	if err != nil {
		return "", fmt.Errorf("making room for an index: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}

	var records strings.Builder
	for _, entry := range files {
		fmt.Fprintf(&records, "%s %s\t%s\x00", entry.mode, entry.sha, entry.path)
	}
	if _, err := r.gitWith(gitInput{records.String(), env}, "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	// Git skips paths such as "../x" and ".git/x" without failing.
	kept, err := r.gitRaw(gitInput{env: env}, "ls-files", "-z")
	if err != nil {
		return "", err
	}
	if strings.Count(kept, "\x00") != len(files) {
		return "", unprocessable("tree.path contains a malformed path component")
	}
	return r.gitWith(gitInput{env: env}, "write-tree")
}
