package github

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"

	gh "github.com/google/go-github/v66/github"

	"nextact/pipeline/job"
)

// ErrTooLarge is returned for a file of over 1 MB, which the contents API does not include.
var ErrTooLarge = errors.New("the file is too large to read")

// Branch is a branch and where it points.
type Branch struct {
	Name   string
	Commit job.Commit
	Tree   job.Hash
}

// DefaultBranch returns the repository's default branch as it is now.
func (c *Client) DefaultBranch(ctx context.Context) (Branch, error) {
	repo, _, err := c.api.Repositories.Get(ctx, c.owner, c.name)
	if err != nil {
		return Branch{}, c.failed("reading the repository", err)
	}
	// GetBranch bypasses go-github's handling of errors and rate limits.
	path := fmt.Sprintf("repos/%s/branches/%s", c.repo.FullName, url.PathEscape(repo.GetDefaultBranch()))
	request, err := c.api.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return Branch{}, err
	}
	var branch gh.Branch
	if _, err := c.api.Do(ctx, request, &branch); err != nil {
		return Branch{}, c.failed("reading the default branch", err)
	}
	head := branch.GetCommit()
	return Branch{
		Name: branch.GetName(), Commit: job.Commit(head.GetSHA()), Tree: job.Hash(head.GetCommit().GetTree().GetSHA()),
	}, nil
}

// ReadFile returns a file as a commit has it, or fs.ErrNotExist.
func (c *Client) ReadFile(ctx context.Context, commit job.Commit, path string) ([]byte, error) {
	file, _, _, err := c.api.Repositories.GetContents(ctx, c.owner, c.name, path, &gh.RepositoryContentGetOptions{Ref: string(commit)})
	switch err = c.failed("reading "+path, err); {
	case IsGone(err), err == nil && file == nil: // nothing there, or a folder
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case file.GetEncoding() == "none":
		return nil, ErrTooLarge
	}
	content, err := file.GetContent()
	return []byte(content), err
}

// CanWrite asks whether a user has write access. Triage, which can apply labels, does not count.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := c.api.Repositories.GetPermissionLevel(ctx, c.owner, c.name, login)
	if err = c.failed("reading "+login+"'s permission", err); err != nil && !IsGone(err) {
		return false, err
	}
	return level.GetPermission() == "write" || level.GetPermission() == "admin", nil
}
