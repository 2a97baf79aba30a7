package cli

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"nextact/pipeline/job"
)

// result is result.json.
type result struct {
	Class     job.Class `json:"class"`
	Reason    job.Code  `json:"reason"`
	Actor     job.Actor `json:"actor"`
	Phase     string    `json:"phase"`
	Attempts  int       `json:"attempts"`
	CostUSD   float64   `json:"cost_usd"`
	Tree      job.Hash  `json:"tree"`
	Branch    string    `json:"branch"`
	Draft     bool      `json:"draft"`
	Diagnosis string    `json:"diagnosis"`
	// No test is ever excused or called flaky and there is no review, so these have one value each.
	Flags   [0]string `json:"flags"`
	Excused [0]string `json:"excused"`
	Flaky   [0]string `json:"flaky"`
	Review  struct {
		Verdict string `json:"verdict"`
	} `json:"review"`
}

func resultOf(run localRun) result {
	outcome := run.outcome
	r := result{
		Class: outcome.Class, Reason: outcome.Cause.Code, Actor: outcome.Actor(), Phase: outcome.Cause.Phase,
		Attempts: outcome.Evidence.Attempts, CostUSD: outcome.Evidence.CostUSD, Diagnosis: outcome.Evidence.Diagnosis,
		Branch: run.branch, Draft: outcome.Class == job.Verified,
	}
	r.Review.Verdict = "off"
	if outcome.Change != nil {
		r.Tree = outcome.Change.Tree
	}
	return r
}

// outFolder is where `nextact run` writes.
type outFolder string

const (
	resultFile      = "result.json"
	classFile       = "classification.txt"
	failedPhaseFile = "failed-phase.txt"
	patchFile       = "change.patch"
	commentFile     = "comment.md"
)

func (o outFolder) logs() string { return filepath.Join(string(o), "logs") }

// clear removes what an earlier run wrote, and nothing else.
func (o outFolder) clear() error {
	if err := os.MkdirAll(o.logs(), 0o755); err != nil {
		return err
	}
	logs, err := fs.Glob(os.DirFS(string(o)), "logs/[0-9]*-attempt[0-9]*-*.log")
	for _, name := range append(logs, resultFile, classFile, failedPhaseFile, patchFile, commentFile) {
		if removeErr := os.Remove(filepath.Join(string(o), name)); !errors.Is(removeErr, fs.ErrNotExist) {
			err = errors.Join(err, removeErr)
		}
	}
	return err
}

func (o outFolder) write(run localRun, comment string) error {
	var encoded bytes.Buffer
	err := writeJSON(&encoded, resultOf(run))
	files := map[string][]byte{
		resultFile: encoded.Bytes(), classFile: []byte(run.outcome.Class + "\n"), patchFile: run.patch, commentFile: []byte(comment),
	}
	if phase := run.outcome.Cause.Phase; phase != "" {
		files[failedPhaseFile] = []byte(phase + "\n")
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(string(o), name), content, 0o644))
	}
	return err
}
