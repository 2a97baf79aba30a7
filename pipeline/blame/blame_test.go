package blame

import (
	"strings"
	"testing"

	"nextact/pipeline/job"
)

func read(t *testing.T, phase job.PhaseResult, log string) Failure {
	t.Helper()
	failure, err := Read(phase, strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	return failure
}

func TestSigns(t *testing.T) {
	for _, tc := range []struct {
		name  string
		phase job.PhaseResult
		log   string
		want  Sign
	}{
		{"a failed assertion", job.PhaseResult{Exit: 1}, "--- FAIL: TestTotal\n", None},
		{"a missing program", job.PhaseResult{Exit: 127}, "", NotFound},
		{"a missing program behind make", job.PhaseResult{Exit: 2}, "make: *** [Makefile:2: lint] Error 127\n", NotFound},
		{"a full disk", job.PhaseResult{Exit: 1}, "write a.o: No space left on device", Disk},
		{"a kill", job.PhaseResult{Exit: 137}, "", Killed},
		{"our own timeout, whatever the exit code", job.PhaseResult{Exit: 143, TimedOut: true}, "", Timeout},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := read(t, tc.phase, tc.log).Sign; got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestAShortLogIsGivenWhole(t *testing.T) {
	log := "first\n" + strings.Repeat("long line ", 300) + "\nlast"
	if got := read(t, job.PhaseResult{Exit: 1}, log+"\n").Excerpt; got != log {
		t.Errorf("got %q", got)
	}
}

func TestALongLogGivesItsFirstErrorAndItsEnd(t *testing.T) {
	noise := strings.Repeat("Compiling something\n", 20000)
	for name, middle := range map[string]string{
		"one error":       "",
		"many errors":     strings.Repeat("b.swift:1: error: follows from the first\n"+noise[:400], 500),
		"enormous lines":  strings.Repeat(strings.Repeat("error: é", 30000)+"\n", 20),
		"bytes, not text": strings.Repeat("\xff\xfe\n", 5000),
	} {
		t.Run(name, func(t *testing.T) {
			log := noise + "a.swift:3: error: the real one\n  let x = y\n" + middle + noise + "** BUILD FAILED **\n"
			got := read(t, job.PhaseResult{Exit: 65}, log).Excerpt
			if len(got) > MaxExcerpt || !strings.Contains(got, "error: the real one\n  let x = y\n") || !strings.HasSuffix(got, "** BUILD FAILED **") {
				t.Errorf("got %d bytes:\n%s", len(got), got)
			}
		})
	}
}
