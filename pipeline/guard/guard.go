// Package guard decides whether a change may go on to be verified.
package guard

import (
	"path"
	"strings"

	"nextact/pipeline/job"
)

// Edit is one file's share of a change's size. A renamed file is one Edit, under its new name.
type Edit struct {
	Path string
	// Lines is added plus deleted, and 0 for a binary file.
	Lines int
}

// Paths stops a change that touches what it must not. The runner and the server both call it.
func Paths(entries []job.Entry, rules job.PathRules) *job.Cause {
	protect, allow := append(lowered(rules.Protect), protected...), lowered(rules.Allow)
	var touched []string
	for _, entry := range entries {
		name := strings.ToLower(entry.Path)
		if reachesOutside(entry) || (matches(protect, name) && !matches(allow, name)) {
			touched = append(touched, entry.Path)
		}
	}
	return Naming(job.ProtectedPath, touched)
}

// Secrets stops a change that holds a value which isSecret knows.
func Secrets(entries []job.Entry, isSecret func([]byte) bool) *job.Cause {
	var leaking []string
	for _, entry := range entries {
		if isSecret(entry.Content) || isSecret([]byte(entry.Path)) {
			leaking = append(leaking, entry.Path)
		}
	}
	return Naming(job.Secret, leaking)
}

// Size stops a change that is too large to review or, at this many bytes, to publish.
func Size(edits []Edit, bytes int, limits job.Limits) *job.Cause {
	var files, lines int
	for _, edit := range edits {
		if !matches(uncounted, strings.ToLower(edit.Path)) {
			files++
			lines += edit.Lines
		}
	}
	switch {
	case files > limits.Files:
		return &job.Cause{Code: job.TooManyFiles, Count: files, Limit: limits.Files}
	case lines > limits.Lines:
		return &job.Cause{Code: job.TooManyLines, Count: lines, Limit: limits.Lines}
	case bytes > job.MaxChangeBytes:
		return &job.Cause{Code: job.TooManyBytes, Count: bytes, Limit: job.MaxChangeBytes}
	}
	return nil
}

// Naming returns a cause that lists the first few paths and counts them all, or nil if there are none.
func Naming(code job.Code, paths []string) *job.Cause {
	const most = 20
	if len(paths) == 0 {
		return nil
	}
	return &job.Cause{Code: code, Names: paths[:min(len(paths), most)], Count: len(paths)}
}

// reachesOutside reports whether an entry brings in content that the tree does not hold.
func reachesOutside(entry job.Entry) bool {
	if entry.Mode != job.Symlink {
		return entry.Mode == job.Submodule
	}
	target := string(entry.Content)
	// After a folder that may itself be a link, there is no telling where ".." leads.
	descent := target
	for strings.HasPrefix(descent, "../") || strings.HasPrefix(descent, "./") {
		_, descent, _ = strings.Cut(descent, "/")
	}
	climbsLater := strings.Contains(descent+"/", "/../")
	resolved := path.Join(path.Dir(entry.Path), target)
	return path.IsAbs(target) || climbsLater || resolved == ".." || strings.HasPrefix(resolved, "../")
}
