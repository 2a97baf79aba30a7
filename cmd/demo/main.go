// Command demo takes six issues through a real server and runner, against a stand-in GitHub.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"nextact/app/scenario"
	"nextact/github/githubtest"
	"nextact/pipeline/job"
	"nextact/pipeline/process"
	"nextact/storage"
)

//go:embed sample.txtar
var sample []byte

// patience covers a first build of Go's standard library on a slow machine.
const patience = 5 * time.Minute

const introduction = `nextact demo

Real:      the service, its private Postgres, a runner in its own process, git, the Go compiler and tests.
Stand-ins: GitHub is a local imitation, the people are made up, and the agent is a shell script.
           No model is called and nothing leaves this machine.
`

func main() {
	binary := flag.String("nextact", "bin/nextact", "the nextact program")
	once := flag.Bool("once", false, "exit after the six issues")
	openAPI := flag.String("openapi", "", "GitHub's OpenAPI description, to check all traffic against")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := demo(ctx, *binary, *openAPI, *once)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func demo(ctx context.Context, binary, openAPI string, once bool) (err error) {
	fmt.Print(introduction)
	dir, err := os.MkdirTemp("", "nextact-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	timely, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	world, err := scenario.Start(timely, scenario.Options{
		Dir: dir, Binary: binary, OpenAPI: openAPI, Settings: []string{"NEXTACT_ADMIN=" + admin},
		Env: process.Env(os.Environ()).Only(process.MachineVariables...),
	})
	defer func() {
		if output := world.Close(); err != nil && ctx.Err() == nil {
			fmt.Fprint(os.Stderr, output)
		}
	}()
	if err != nil {
		return err
	}
	if _, err := world.StartRunner(timely, scenario.Runner{Name: "demo-runner"}); err != nil {
		return err
	}
	if err := play(timely, world); err != nil || once {
		return err
	}

	fmt.Printf("\nThe service is still running at %s. In another terminal, try:\n\n", world.URL)
	fmt.Printf("  export NEXTACT_DATA_DIR=%s\n  %[2]s runs\n  %[2]s runs log 1\n  %[2]s runner list\n", world.DataDir(), binary)
	fmt.Println("\nCtrl-C stops it and removes its files.")
	<-ctx.Done()
	return nil
}

// play labels every story's issue, prints how each ends, and checks that against the story.
func play(ctx context.Context, world *scenario.World) error {
	files := map[string]string{}
	for _, file := range txtar.Parse(sample).Files {
		files[file.Name] = string(file.Data)
	}
	repo, err := world.GitHub.NewRepo("demo/shop", files)
	if err != nil {
		return err
	}
	repo.Grant(maintainer, githubtest.Write)

	var issues []*githubtest.Issue
	for _, s := range stories {
		issues = append(issues, repo.OpenIssue(author, s.title, s.body))
	}
	var wrong error
	for i, s := range stories {
		fmt.Printf("\n%s\nIssue #%d: %s\n\n%s\n%s adds the label `nextact`.\n", rule, issues[i].Number, s.title, indented(s.body), maintainer)
		issues[i].Label(maintainer, "nextact")
		comment, err := world.Ending(ctx, issues[i], 1)
		if err != nil {
			return err
		}
		fmt.Printf("nextact leaves the label `%s` and comments:\n\n%s", strings.Join(issues[i].Labels(), ", "), indented(comment))
		if s.class == job.Verified {
			wrong = errors.Join(wrong, showPull(repo))
		}
		wrong = errors.Join(wrong, check(ctx, world, s, issues[i].Number, comment))
	}
	if pulls := len(repo.Pulls()); pulls != 1 {
		wrong = errors.Join(wrong, fmt.Errorf("there are %d pull requests, not one", pulls))
	}
	for _, violation := range world.GitHub.Violations() {
		wrong = errors.Join(wrong, errors.New(violation))
	}
	if wrong == nil {
		fmt.Printf("\n%s\nAll %d issues ended as they should.\n", rule, len(stories))
	}
	return wrong
}

func showPull(repo *githubtest.Repo) error {
	pulls := repo.Pulls()
	if len(pulls) == 0 {
		return errors.New("no pull request was opened")
	}
	pull := pulls[0]
	diff, err := repo.Git("diff", pull.Base, pull.Commit)
	fmt.Printf("\nPull request #%d: %s (draft: %t, signed: %t)\n\n%s\n%s", pull.Number, pull.Title, pull.Draft, pull.Signed, indented(pull.Body), indented(diff))
	return err
}

// check compares a story with the comment and with what Postgres has.
func check(ctx context.Context, world *scenario.World, s story, issue int, comment string) error {
	listed, err := world.Admin(ctx, "runs", "--json")
	var runs []storage.Summary
	if err := errors.Join(err, json.Unmarshal([]byte(listed), &runs)); err != nil {
		return err
	}
	asTold := func(r storage.Summary) bool {
		return r.Issue == issue && r.Class == s.class && r.Reason == s.reason && r.Attempts == s.attempts
	}
	if !slices.ContainsFunc(runs, asTold) || !strings.Contains(comment, string(s.class)) {
		return fmt.Errorf("issue #%d should have ended as %s %s after %d attempts", issue, s.class, s.reason, s.attempts)
	}
	return nil
}

var rule = strings.Repeat("=", 100)

// indented leaves out the marker that GitHub would hide.
func indented(text string) string {
	text, _, _ = strings.Cut(text, "<!-- nextact:")
	return "    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") + "\n"
}
