package guard

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"nextact/pipeline/job"
)

// protected are the files that decide what "passing" means, or what an agent is told.
// All patterns here are lower case, as a Mac's file system ignores case.
var protected = []string{
	// Ours, and CI.
	".github/nextact.yml", ".github/workflows/**", ".github/actions/**", ".github/dependabot.{yml,yaml}",
	".ci/**", ".circleci/**", ".buildkite/**", ".gitlab-ci.yml", ".travis.yml", "**/jenkinsfile",
	"{azure-pipelines,bitrise,codemagic}.{yml,yaml}", "**/ci_scripts/**",
	// Build.
	"**/{makefile,gnumakefile,justfile,rakefile}", "**/*.mk", "**/taskfile.{yml,yaml}", "**/fastlane/**",
	"**/*.{xcconfig,xcscheme,xctestplan}",
	// Lint and test runners.
	"**/.swiftlint.{yml,yaml}", "**/{.swiftformat,.swift-format}", "**/.golangci.*",
	"**/{.eslintrc*,eslint.config.*,.eslintignore}", "**/{jest,vitest}.config.*",
	"**/{.rubocop.yml,.flake8,ruff.toml,.ruff.toml,pytest.ini,tox.ini,clippy.toml,detekt.yml}", "**/dangerfile*",
	".pre-commit-config.yaml", ".husky/**",
	// Agents.
	"**/{.claude,.codex,.cursor}/**", "**/.mcp.json", "**/{claude,claude.local,agents}.md",
	// Git and review.
	"**/.gitattributes", ".gitmodules", "**/codeowners",
}

// uncounted are lock files, generated files and snapshots, which nobody reviews line by line.
var uncounted = []string{
	"**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,package.resolved,go.sum,go.work.sum,gradle.lockfile}",
	"**/{yarn,bun,podfile,gemfile,cargo,poetry,uv,pipfile,composer,pubspec,flake}.lock", "**/cartfile.resolved",
	"**/*.{pb.go,pb.swift,generated.swift}", "**/*_pb2.py",
	"**/__snapshots__/**",
}

// Protected lists the patterns that a change must not touch, before exceptions.
func Protected(rules job.PathRules) []string { return slices.Concat(protected, rules.Protect) }

// lowered prepares users' patterns. One that names a folder covers all that is in it,
// and one such as "*.pem" applies in every folder.
func lowered(patterns []string) []string {
	var out []string
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "*") && !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.Trim(strings.TrimPrefix(strings.ToLower(pattern), "./"), "/")
		out = append(out, pattern, pattern+"/**")
	}
	return out
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, name)
	})
}
