package github

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"unicode/utf8"

	gh "github.com/google/go-github/v66/github"

	"nextact/pipeline/job"
)

// inlineBytes bounds the text that travels inside the tree request, which saves a write per file.
const inlineBytes = 1 << 20

// Uploads returns the entries whose content must go through UploadBlob before CreateTree.
func Uploads(entries []job.Entry) []job.Entry {
	var uploads []job.Entry
	room := inlineBytes
	for _, entry := range entries {
		if size := len(entry.Content); 0 < size && size <= room && utf8.Valid(entry.Content) && !bytes.Contains(entry.Content, []byte{0}) {
			room -= size
		} else if entry.Mode != job.Deleted {
			uploads = append(uploads, entry)
		}
	}
	return uploads
}

// UploadBlob stores an entry's content.
func (c *Client) UploadBlob(ctx context.Context, entry job.Entry) error {
	blob := &gh.Blob{Content: new(base64.StdEncoding.EncodeToString(entry.Content)), Encoding: new("base64")}
	_, _, err := c.api.Git.CreateBlob(ctx, c.owner, c.name, blob)
	return c.failed("uploading "+entry.Path, err)
}

// CreateTree lays entries over a tree and returns the hash of what GitHub made of them.
func (c *Client) CreateTree(ctx context.Context, from job.Hash, entries []job.Entry) (job.Hash, error) {
	uploaded := map[string]bool{}
	for _, entry := range Uploads(entries) {
		uploaded[entry.Path] = true
	}
	var listed []*gh.TreeEntry
	for _, entry := range entries {
		item := &gh.TreeEntry{Path: &entry.Path, Mode: new(string(entry.Mode)), Type: new("blob")}
		switch {
		case entry.Mode == job.Deleted: // go-github sends `sha: null` for an entry without content
			item.Mode = new(string(job.Regular))
		case uploaded[entry.Path]:
			item.SHA = new(string(entry.Blob))
		default:
			item.Content = new(string(entry.Content))
		}
		listed = append(listed, item)
	}
	tree, _, err := c.api.Git.CreateTree(ctx, c.owner, c.name, string(from), listed)
	return job.Hash(tree.GetSHA()), c.failed("creating the tree", err)
}

// CreateCommit commits a tree. It names no author or committer, so that GitHub signs it as the App.
func (c *Client) CreateCommit(ctx context.Context, message string, tree job.Hash, parents []job.Commit) (job.Commit, error) {
	wanted := &gh.Commit{Message: &message, Tree: &gh.Tree{SHA: new(string(tree))}}
	for _, parent := range parents {
		wanted.Parents = append(wanted.Parents, &gh.Commit{SHA: new(string(parent))})
	}
	commit, _, err := c.api.Git.CreateCommit(ctx, c.owner, c.name, wanted, nil)
	return job.Commit(commit.GetSHA()), c.failed("creating the commit", err)
}

// CreateBranch points a new branch at a commit. It is safe to repeat, and never moves a branch.
func (c *Client) CreateBranch(ctx context.Context, name string, commit job.Commit) error {
	wanted := &gh.Reference{Ref: new("refs/heads/" + name), Object: &gh.GitObject{SHA: new(string(commit))}}
	_, _, err := c.api.Git.CreateRef(ctx, c.owner, c.name, wanted)
	if err = c.failed("creating the branch "+name, err); !refusedWith(err, "Reference already exists") {
		return err
	}
	existing, _, err := c.api.Git.GetRef(ctx, c.owner, c.name, wanted.GetRef())
	if err == nil && existing.GetObject().GetSHA() != string(commit) {
		err = &RefusedError{Status: http.StatusUnprocessableEntity, Message: "it exists, with another commit"}
	}
	return c.failed("creating the branch "+name, err)
}

// HasBranch reports whether a branch exists.
func (c *Client) HasBranch(ctx context.Context, name string) (bool, error) {
	_, _, err := c.api.Git.GetRef(ctx, c.owner, c.name, "refs/heads/"+name)
	err = c.failed("looking for the branch "+name, err)
	return err == nil, unlessGone(err)
}

// Proposal is a pull request to open.
type Proposal struct {
	Title, Body string
	Head, Base  string
}

// OpenPull opens a draft, or an ordinary pull request where the plan has no drafts, and returns its number.
func (c *Client) OpenPull(ctx context.Context, p Proposal) (int64, error) {
	open := func(draft bool) (int64, error) {
		pull, _, err := c.api.PullRequests.Create(ctx, c.owner, c.name, &gh.NewPullRequest{
			Title: &p.Title, Body: &p.Body, Head: &p.Head, Base: &p.Base, Draft: &draft,
		})
		return int64(pull.GetNumber()), c.failed("opening the pull request", err)
	}
	number, err := open(true)
	if refusedWith(err, "Draft pull requests are not supported") {
		number, err = open(false)
	}
	if refusedWith(err, "A pull request already exists") {
		return 0, errors.New("an earlier try opened the pull request after all") // not a refusal, so it is looked for again
	}
	return number, err
}

// FindPull returns the number of a branch's pull request, open or not, or 0.
func (c *Client) FindPull(ctx context.Context, head string) (int64, error) {
	pulls, _, err := c.api.PullRequests.List(ctx, c.owner, c.name, &gh.PullRequestListOptions{Head: c.owner + ":" + head, State: "all"})
	for _, pull := range pulls {
		if pull.GetHead().GetRef() == head {
			return int64(pull.GetNumber()), nil
		}
	}
	return 0, c.failed("looking for the pull request", err)
}
