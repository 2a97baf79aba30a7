package workspace

import (
	"context"
	"strings"

	"nextact/pipeline/job"
)

// InLFS returns the added or edited paths that the checkout's attributes give to Git LFS.
func (c *Checkout) InLFS(ctx context.Context, entries []job.Entry) ([]string, error) {
	var paths strings.Builder
	for _, entry := range entries {
		if entry.Mode.HasBlob() {
			paths.WriteString(entry.Path + "\x00")
		}
	}
	out, err := c.git.feed(ctx, paths.String(), "check-attr", "--cached", "--stdin", "-z", "filter")
	var inLFS []string
	// Each is the path, the attribute's name and its value.
	for fields := strings.Split(out, "\x00"); len(fields) > 3; fields = fields[3:] {
		if fields[2] == "lfs" {
			inLFS = append(inLFS, fields[0])
		}
	}
	return inLFS, err
}
