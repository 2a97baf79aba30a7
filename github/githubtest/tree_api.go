package githubtest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
)

const maxBlobBytes = 40 << 20

func createBlob(_ *Server, c *call) (*reply, error) {
	var asked struct {
		Content  *string `json:"content"`
		Encoding string  `json:"encoding"`
	}
	if err := c.decode(&asked); err != nil {
		return nil, err
	}
	if asked.Content == nil {
		return nil, validationFailed(errorDetail{Resource: "Blob", Code: "missing_field", Field: "content"})
	}
	content := *asked.Content
	switch asked.Encoding {
	case "", "utf-8":
	case "base64":
		decoded, err := base64.StdEncoding.DecodeString(content)
		if err != nil {
			return nil, unprocessable("content is not valid Base64")
		}
		content = string(decoded)
	default:
		return nil, unprocessable("encoding must be 'utf-8' or 'base64'")
	}
	sha, err := c.repo.uploadBlob(content)
	if err != nil {
		return nil, err
	}
	return jsonReply(http.StatusCreated, object{"sha": sha, "url": c.repo.apiURL() + "/git/blobs/" + sha}), nil
}

func (r *Repo) uploadBlob(content string) (string, error) {
	if len(content) > maxBlobBytes {
		return "", unprocessable("Sorry, your input was too large to process.")
	}
	return r.writeBlob(content)
}

// treeEdit is one entry of a request for a tree.
type treeEdit struct {
	Path    string  `json:"path"`
	Mode    string  `json:"mode"`
	Type    string  `json:"type"`
	Content *string `json:"content"`
	// SHA is raw because null, which deletes, differs from leaving it out.
	SHA json.RawMessage `json:"sha"`
}

func (e treeEdit) deletes() bool { return string(e.SHA) == "null" }

func (e treeEdit) check() error {
	kind := objectKind[e.Mode]
	switch {
	case e.Path == "":
		return unprocessable("Must supply a valid tree.path")
	case kind == "" || e.Content != nil && kind != "blob":
		return unprocessable("Must supply a valid tree.mode")
	case e.Type != "" && e.Type != kind && !e.deletes():
		return unprocessable("Must supply a valid tree.type")
	case (e.SHA == nil) == (e.Content == nil):
		return unprocessable("Must supply either tree.sha or tree.content. Request will be rejected if both are present.")
	default:
		return nil
	}
}

func createTree(_ *Server, c *call) (*reply, error) {
	var asked struct {
		Base  string     `json:"base_tree"`
		Edits []treeEdit `json:"tree"`
	}
	if err := c.decode(&asked); err != nil {
		return nil, err
	}
	if len(asked.Edits) == 0 {
		return nil, unprocessable("Invalid tree info")
	}
	files, err := c.repo.baseTree(asked.Base)
	if err != nil {
		return nil, err
	}
	if err := c.repo.applyEdits(files, asked.Edits); err != nil {
		return nil, err
	}
	sha, err := c.repo.writeFlatTree(files)
	if err != nil {
		return nil, err
	}
	entries, err := c.repo.listTree(sha)
	if err != nil {
		return nil, err
	}
	return jsonReply(http.StatusCreated, object{
		"sha":       sha,
		"url":       c.repo.apiURL() + "/git/trees/" + sha,
		"truncated": false,
		"tree": renderAll(entries, func(e treeEntry) object {
			return object{"path": e.path, "mode": e.mode, "type": objectKind[e.mode], "sha": e.sha, "size": e.size}
		}),
	}), nil
}

// baseTree takes the id of a tree or of a commit, as GitHub does.
func (r *Repo) baseTree(sha string) (flatTree, error) {
	if sha == "" {
		return flatTree{}, nil
	}
	tree, _, err := r.lookUp(sha + "^{tree}")
	if err != nil {
		return nil, err
	}
	if tree == "" || !fullSHA.MatchString(sha) {
		return nil, unprocessable("base_tree is not a valid tree oid")
	}
	return r.readFlatTree(tree)
}

// applyEdits deletes first, so that swapping a file and a directory works in
// whichever order the request lists the two halves.
func (r *Repo) applyEdits(files flatTree, edits []treeEdit) error {
	for _, edit := range edits {
		if err := edit.check(); err != nil {
			return err
		}
		if edit.deletes() && !files.remove(edit.Path) {
			return unprocessable("GitRPC::BadObjectState")
		}
	}
	for _, edit := range edits {
		if edit.deletes() {
			continue
		}
		if err := r.addEntry(files, edit); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) addEntry(files flatTree, edit treeEdit) error {
	sha, err := r.editedObject(edit)
	if err != nil {
		return err
	}
	if edit.Mode != modeDirectory {
		files.put(treeEntry{path: edit.Path, mode: edit.Mode, sha: sha})
		return nil
	}
	subtree, err := r.readFlatTree(sha)
	if err != nil {
		return err
	}
	files.remove(edit.Path)
	for _, entry := range subtree {
		entry.path = edit.Path + "/" + entry.path
		files.put(entry)
	}
	return nil
}

// editedObject returns the id of the object that edit puts in the tree.
func (r *Repo) editedObject(edit treeEdit) (string, error) {
	if edit.Content != nil {
		return r.uploadBlob(*edit.Content)
	}
	kind := objectKind[edit.Mode]
	invalid := fmt.Sprintf("tree.sha %s is not a valid %s", edit.SHA, kind)
	var sha string
	if err := json.Unmarshal(edit.SHA, &sha); err != nil || !fullSHA.MatchString(sha) {
		return "", unprocessable(invalid)
	}
	if edit.Mode == modeSubmodule { // its commit lives in another repository
		return sha, nil
	}
	return sha, r.requireObject(sha, kind, invalid)
}
