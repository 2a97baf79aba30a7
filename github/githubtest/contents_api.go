package githubtest

import (
	"cmp"
	"encoding/base64"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

const (
	maxInlineBytes      = 1 << 20
	maxDirectoryEntries = 1000
)

// snapshot is a repository at the ref that a request names.
type snapshot struct {
	repo        *Repo
	ref, commit string
}

func getContent(_ *Server, c *call) (*reply, error) {
	ref := cmp.Or(c.URL.Query().Get("ref"), defaultBranch)
	sha, _, err := c.repo.lookUp(ref + "^{commit}")
	if err != nil {
		return nil, err
	}
	if sha == "" {
		return nil, refuse(http.StatusNotFound, "No commit found for the ref "+ref)
	}
	at := snapshot{c.repo, ref, sha}
	entry, err := at.find(path.Clean(c.PathValue("path")))
	if err != nil {
		return nil, err
	}

	var body any
	switch entry.mode {
	case "":
		err = errNotFound
	case modeDirectory:
		body, err = at.renderDirectory(entry)
	case modeSymlink:
		body, err = at.renderSymlink(entry)
	case modeSubmodule:
		body = with(at.renderEntry(entry), object{"submodule_git_url": ""})
	default:
		body, err = at.renderFile(entry)
	}
	if err != nil {
		return nil, err
	}
	return jsonReply(http.StatusOK, body), nil
}

// find returns the zero entry if there is nothing at name.
func (at snapshot) find(name string) (treeEntry, error) {
	if name == "." {
		return treeEntry{mode: modeDirectory, sha: at.commit}, nil
	}
	if !fs.ValidPath(name) {
		return treeEntry{}, nil
	}
	entries, err := at.repo.listTree(at.commit, "--", name)
	if err != nil || len(entries) == 0 {
		return treeEntry{}, err
	}
	return entries[0], nil
}

func (at snapshot) renderDirectory(directory treeEntry) ([]object, error) {
	entries, err := at.repo.listTree(directory.sha)
	if err != nil {
		return nil, err
	}
	return renderAll(entries[:min(len(entries), maxDirectoryEntries)], func(entry treeEntry) object {
		entry.path = path.Join(directory.path, entry.path)
		return at.renderEntry(entry)
	}), nil
}

// renderSymlink follows a link to a plain file, as GitHub does, and describes any other.
func (at snapshot) renderSymlink(link treeEntry) (object, error) {
	target, err := at.repo.readBlob(link.sha)
	if err != nil {
		return nil, err
	}
	entry, err := at.find(path.Join(path.Dir(link.path), target))
	if err != nil {
		return nil, err
	}
	if !path.IsAbs(target) && (entry.mode == modeFile || entry.mode == modeExecutable) {
		return at.renderFile(entry)
	}
	return with(at.renderEntry(link), object{"target": target}), nil
}

func (at snapshot) renderFile(file treeEntry) (object, error) {
	if file.size > maxInlineBytes {
		return with(at.renderEntry(file), object{"encoding": "none", "content": ""}), nil
	}
	content, err := at.repo.readBlob(file.sha)
	if err != nil {
		return nil, err
	}
	// GitHub breaks the text every 60 characters, which is 45 bytes.
	var lines strings.Builder
	for chunk := range slices.Chunk([]byte(content), 45) {
		lines.WriteString(base64.StdEncoding.EncodeToString(chunk) + "\n")
	}
	return with(at.renderEntry(file), object{"encoding": "base64", "content": lines.String()}), nil
}

var contentType = map[string]string{
	modeFile:       "file",
	modeExecutable: "file",
	modeSymlink:    "symlink",
	modeDirectory:  "dir",
	modeSubmodule:  "submodule",
}

func (at snapshot) renderEntry(entry treeEntry) object {
	self := at.repo.apiURL() + "/contents/" + escapePath(entry.path) + "?ref=" + url.QueryEscape(at.ref)
	git := at.repo.apiURL() + "/git/" + objectKind[entry.mode] + "s/" + entry.sha
	html := at.repo.htmlURL() + "/blob/" + escapePath(at.ref+"/"+entry.path)
	return object{
		"type":         contentType[entry.mode],
		"name":         path.Base(entry.path),
		"path":         entry.path,
		"sha":          entry.sha,
		"size":         entry.size,
		"url":          self,
		"git_url":      git,
		"html_url":     html,
		"download_url": nil,
		"_links":       object{"self": self, "git": git, "html": html},
	}
}
