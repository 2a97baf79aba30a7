package workspace

import (
	"cmp"
	"context"
	"strings"

	"nextact/pipeline/job"
)

// Snapshot stores the checkout's files as a tree. An ignored file is left out unless start has it.
func (c *Checkout) Snapshot(ctx context.Context, start job.Commit) (job.Hash, error) {
	if err := c.git.run(ctx, "read-tree", "--reset", string(start)); err != nil {
		return "", err
	}
	if err := c.git.run(ctx, "add", "--all"); err != nil {
		return "", cmp.Or(c.nestedRepositories(ctx), err)
	}
	tree, err := c.git.line(ctx, "write-tree")
	return job.Hash(tree), err
}

// NestedError names repositories inside a checkout that keep git from storing it.
type NestedError []string

func (e NestedError) Error() string { return "there is a git repository in " + strings.Join(e, ", ") }

func (c *Checkout) nestedRepositories(ctx context.Context) error {
	listed, err := c.git.feed(ctx, "", "ls-files", "--others", "--exclude-standard", "-z")
	var nested NestedError
	for path := range strings.SplitSeq(listed, "\x00") {
		if strings.HasSuffix(path, "/") { // only a repository is listed as a folder
			nested = append(nested, path)
		}
	}
	if len(nested) == 0 {
		return err
	}
	return nested
}
