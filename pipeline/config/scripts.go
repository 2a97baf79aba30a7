package config

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var (
	shells    = []string{"sh", "bash", "zsh", "source", "."}
	globMarks = regexp.MustCompile(`[*?\[\]{}\\]`)
)

// scriptsIn returns a pattern for each file of the repository that a command runs by its path.
// An agent that could edit such a file could make the command pass.
func scriptsIn(command string) []string {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil // Parse refuses such a configuration
	}
	var scripts []string
	dir := "."
	syntax.Walk(parsed, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			return true
		}
		program, operand := programAndOperand(call)
		switch {
		case program == "cd":
			dir = path.Join(dir, operand)
			return true
		case slices.Contains(shells, path.Base(program)) && program != "":
			program = operand
		case !strings.Contains(program, "/"):
			return true
		}
		if program == "" || path.IsAbs(program) {
			return true
		}
		// Whether a `cd` still holds here is not known, so both readings are protected.
		for _, script := range []string{path.Clean(program), path.Join(dir, program)} {
			if filepath.IsLocal(script) && script != "." {
				scripts = append(scripts, globMarks.ReplaceAllString(script, `\$0`))
			}
		}
		return true
	})
	return scripts
}

// programAndOperand returns a call's first two words that are not options.
func programAndOperand(call *syntax.CallExpr) (program, operand string) {
	var words []string
	for _, arg := range call.Args {
		word, err := expand.Literal(&expand.Config{NoUnset: true}, arg)
		if err != nil {
			break // its value is known only when it runs
		}
		if !strings.HasPrefix(word, "-") && word != "exec" && word != "pipefail" {
			words = append(words, word)
		}
	}
	words = append(words, "", "")
	return words[0], words[1]
}
