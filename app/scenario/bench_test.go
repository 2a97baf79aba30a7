package scenario

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"nextact/github/githubtest"
	"nextact/pipeline/job"
)

// samples are measurements by unit.
type samples map[string][]float64

func (s samples) add(unit string, d time.Duration) { s[unit] = append(s[unit], d.Seconds()*1000) }

func (s samples) median(unit string) float64 {
	return slices.Sorted(slices.Values(s[unit]))[len(s[unit])/2]
}

func (s samples) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit := range s {
		b.ReportMetric(s.median(unit), unit)
	}
}

func BenchmarkLabelToRefusal(b *testing.B) {
	s, times := newStory(b).withAgent(succeeds), samples{}
	for b.Loop() {
		issue := s.issue("A wish", "")
		started := time.Now()
		issue.Label(maintainer, "nextact")
		s.wantEnding(issue, "`no_criteria`")
		times.add("ms", time.Since(started))
	}
	times.report(b)
}

// BenchmarkOverhead times our own share of a run on a warm runner,
// beside the fresh clone that a CI job would start with.
func BenchmarkOverhead(b *testing.B) {
	for _, files := range []int{100, 10_000, 100_000} {
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			s, times := newStory(b).withAgent(succeeds), samples{}
			s.ctx = b.Context()
			s.addFiles(files)
			s.runner(Runner{})
			s.wantEnding(s.request(), "`verified`")

			for b.Loop() {
				_, err := s.repo.Push("main", map[string]string{"moved.txt": time.Now().String()})
				s.must(err)
				s.settle()
				before, labelled := len(s.GitHub.Requests()), time.Now()
				s.wantEnding(s.request(), "`verified`")
				ended := time.Now()
				times.add("ms-label-to-agent", s.lastEvent(job.AttemptStarted, job.AgentStep).Sub(labelled))
				times.add("ms-agent-to-phase", s.lastEvent(job.StepStarted, "test").Sub(s.lastEvent(job.StepStarted, job.GuardStep)))
				times.add("ms-phase-to-comment", ended.Sub(s.lastEvent(job.PhaseFinished, "test")))
				requests := slices.DeleteFunc(s.GitHub.Requests()[before:], func(r githubtest.Request) bool { return r.Operation == "git/fetch" })
				times["requests"] = append(times["requests"], float64(len(requests)))
			}

			started := time.Now()
			s.must(exec.Command("git", "clone", "--quiet", "--no-local", s.repo.GitDir, b.TempDir()).Run())
			times.add("ms-fresh-clone", time.Since(started))
			times.report(b)
			b.ReportMetric(times.median("ms-label-to-agent")/times.median("ms-fresh-clone"), "label-to-agent/clone")
		})
	}
}

func (s *story) addFiles(count int) {
	var stream strings.Builder
	stream.WriteString("commit refs/heads/main\ncommitter t <t@localhost> 0 +0000\ndata 0\nfrom refs/heads/main^0\n")
	for i := range count {
		content := strings.Repeat(fmt.Sprintln("line of file", i), 40)
		fmt.Fprintf(&stream, "M 100644 inline src/%d/%d.txt\ndata %d\n%s", i/50, i, len(content), content)
	}
	load := exec.Command("git", "--git-dir", s.repo.GitDir, "fast-import", "--quiet")
	load.Stdin = strings.NewReader(stream.String())
	s.must(load.Run())
}

// lastEvent is when the latest event of a kind happened.
func (s *story) lastEvent(kind job.EventKind, step string) time.Time {
	query := fmt.Sprintf("SELECT (extract(epoch FROM max(at)) * 1e6)::bigint FROM events WHERE kind = '%s' AND step = '%s'", kind, step)
	micros, err := strconv.ParseInt(s.sql(query), 10, 64)
	s.must(err)
	return time.UnixMicro(micros)
}
