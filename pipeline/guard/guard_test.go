package guard

import (
	"fmt"
	"reflect"
	"testing"

	"nextact/pipeline/job"
)

func TestPaths(t *testing.T) {
	file := func(path string) job.Entry { return job.Entry{Path: path, Mode: job.Regular} }
	link := func(path, target string) job.Entry {
		return job.Entry{Path: path, Mode: job.Symlink, Content: []byte(target)}
	}
	rules := job.PathRules{Protect: []string{"/Secrets/", "*.pem", "db/*.sql"}, Allow: []string{"tools/Makefile"}}
	for _, tc := range []struct {
		name      string
		entry     job.Entry
		forbidden bool
	}{
		{"source", file("App/Cart.swift"), false},
		{"a workflow", file(".github/workflows/ci.yml"), true},
		{"a workflow in other letter case", file(".GitHub/Workflows/ci.yml"), true},
		{"our own file, deleted", job.Entry{Path: ".github/nextact.yml", Mode: job.Deleted}, true},
		{"an issue template", file(".github/ISSUE_TEMPLATE/bug.md"), false},
		{"nested agent instructions", file("ios/CLAUDE.md"), true},
		{"a name that only resembles one", file("docs/not-a-Makefile"), false},
		{"a link in a protected folder's place", link(".claude", "docs"), true},
		{"inside a folder of the repository's own", file("secrets/a/b"), true},
		{"an extension in any folder", file("a/b/key.PEM"), true},
		{"a glob that does not reach deeper", file("db/old/1.sql"), false},
		{"an allowed path", file("tools/Makefile"), false},
		{"beside an allowed path", file("Makefile"), true},
		{"a submodule", job.Entry{Path: "lib", Mode: job.Submodule}, true},
		{"a link within the tree", link("a/b", "../c/d"), false},
		{"a link above the tree", link("a/b", "../../c"), true},
		{"an absolute link", link("a", "/etc/hosts"), true},
		{"a link that climbs through another", link("x", "a/up/.."), true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if cause := Paths([]job.Entry{tc.entry}, rules); (cause != nil) != tc.forbidden {
				t.Errorf("Paths(%s) = %+v", tc.entry.Path, cause)
			}
		})
	}
}

func TestPathsNamesAFewAndCountsAll(t *testing.T) {
	var entries []job.Entry
	for i := range 50 {
		entries = append(entries, job.Entry{Path: fmt.Sprintf(".claude/%d", i), Mode: job.Regular})
	}
	if cause := Paths(entries, job.PathRules{}); cause.Count != 50 || len(cause.Names) != 20 {
		t.Errorf("got %+v", cause)
	}
}

func TestSize(t *testing.T) {
	limits := job.Limits{Files: 2, Lines: 10}
	for _, tc := range []struct {
		name  string
		edits []Edit
		bytes int
		want  *job.Cause
	}{
		{"exactly at both limits", []Edit{{"a", 5}, {"b", 5}}, 0, nil},
		{"a file too many", []Edit{{"a", 1}, {"b", 1}, {"c", 0}}, 0, &job.Cause{Code: job.TooManyFiles, Count: 3, Limit: 2}},
		{"a line too many", []Edit{{"a", 11}}, 0, &job.Cause{Code: job.TooManyLines, Count: 11, Limit: 10}},
		{"lock files and snapshots are free", []Edit{{"ios/Podfile.lock", 900}, {"T/__Snapshots__/a.png", 0}, {"go.sum", 50}, {"a", 1}}, 0, nil},
		{"more than GitHub takes", []Edit{{"a", 0}}, job.MaxChangeBytes + 1, &job.Cause{Code: job.TooManyBytes, Count: job.MaxChangeBytes + 1, Limit: job.MaxChangeBytes}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Size(tc.edits, tc.bytes, limits); !reflect.DeepEqual(got, tc.want) {
				t.Errorf("got %+v, want %+v", got, tc.want)
			}
		})
	}
}
