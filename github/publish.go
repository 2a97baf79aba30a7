package github

import (
	"bytes"
	"context"
	"encoding/base64"
	"net/http"
	"unicode/utf8"

	gh "github.com/google/go-github/v66/github"

	"nextact/pipeline/job"
)

// inlineBytes bounds the text that travels inside the tree request, which saves a write per file.
const inlineBytes = 1 << 20

// CreateTree lays entries over a tree and returns the hash of what GitHub made of them.
func (c *Client) CreateTree(ctx context.Context, from job.Hash, entries []job.Entry) (job.Hash, error) {
	var listed []*gh.TreeEntry
	room := inlineBytes
	for _, entry := range entries {
		item := &gh.TreeEntry{Path: &entry.Path, Mode: new(string(entry.Mode)), Type: new("blob")}
		switch size := len(entry.Content); {
		case entry.Mode == job.Deleted: // go-github sends `sha: null` for an entry without content
			item.Mode = new(string(job.Regular))
		case 0 < size && size <= room && utf8.Valid(entry.Content) && !bytes.Contains(entry.Content, []byte{0}):
			item.Content, room = new(string(entry.Content)), room-size
		default:
			encoded := base64.StdEncoding.EncodeToString(entry.Content)
			blob, _, err := c.api.Git.CreateBlob(ctx, c.owner, c.name, &gh.Blob{Content: &encoded, Encoding: new("base64")})
			if err != nil {
				return "", c.failed("uploading "+entry.Path, err)
			}
			item.SHA = blob.SHA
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
		return open(false)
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
