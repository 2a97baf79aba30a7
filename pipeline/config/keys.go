package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

// unbuilt are keys that are reserved but do nothing yet. Ignoring one would mislead.
var unbuilt = []string{
	"base", "files", "dependencies", "format", "cache", "snapshots", "baseline", "xcode", "profiles",
	"phases.dir", "phases.paths", "phases.junit",
	"agent.models.plan", "agent.models.review", "review.rounds", "review.follow_ups",
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// keys are the file's keys in order, each as a path such as phases[0].run.
type keys []key

type key struct {
	path string
	line int
}

func keysOf(body ast.Node) keys {
	var found keys
	for _, node := range ast.Filter(ast.MappingValueType, body) {
		if pair, ok := node.(*ast.MappingValueNode); ok {
			found = append(found, key{keyOf(pair.Key), lineOf(pair.Key)})
		}
	}
	return found
}

func keyOf(node ast.Node) string { return strings.TrimPrefix(node.GetPath(), "$.") }

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

// line returns where path is set or, if it is missing, where its surroundings begin.
func (k keys) line(path string) int {
	for path != "" {
		for _, key := range k {
			if key.path == path || strings.HasPrefix(key.path, path+".") {
				return key.line
			}
		}
		path = path[:max(0, strings.LastIndexAny(path, ".["))]
	}
	return 0
}

func (k keys) refuseUnbuilt() *Error {
	for _, key := range k {
		if slices.Contains(unbuilt, listIndex.ReplaceAllString(key.path, "")) {
			return errorAt(key.line, "%s is not built yet; remove it", key.path)
		}
	}
	return nil
}
