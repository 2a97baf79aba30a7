// Package blame reads a failed phase's log for the lines that matter and for signs of a broken machine.
package blame

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"nextact/pipeline/job"
)

// Sign is a kind of failure that either the machine or the change could have caused.
// It decides nothing until the base shows it too.
type Sign string

// The signs.
const (
	None     Sign = ""
	Timeout  Sign = "timeout"
	Killed   Sign = "killed"
	NotFound Sign = "not_found"
	Disk     Sign = "disk"
	Memory   Sign = "memory"
	Network  Sign = "network"
)

var exitSigns = map[int]Sign{126: NotFound, 127: NotFound, 128 + 9: Killed, 128 + 15: Killed}

// lineSigns are lower case.
var lineSigns = []struct {
	sign  Sign
	texts []string
}{
	{NotFound, []string{"command not found", "executable file not found in", "] error 127", "xcrun: error: unable to find utility"}},
	{Disk, []string{"no space left on device", "disk quota exceeded"}},
	{Memory, []string{"cannot allocate memory"}},
	{Network, []string{"could not resolve host", "temporary failure in name resolution", "getaddrinfo enotfound", "getaddrinfo eai_again", "network is unreachable"}},
}

// Failure is what a failed phase left behind.
type Failure struct {
	Phase job.PhaseResult
	Sign  Sign
	// Excerpt is at most MaxExcerpt bytes of the log's own lines.
	Excerpt string
}

// Declared reports whether the phase itself said that the environment is at fault.
func (f Failure) Declared() bool {
	return !f.Phase.TimedOut && f.Phase.Exit == job.EnvironmentFailure.ExitCode()
}

// Read goes through a failed phase's log once, in constant memory.
func Read(phase job.PhaseResult, log io.Reader) (Failure, error) {
	var excerpt excerpt
	var logged Sign
	reader := bufio.NewReaderSize(log, 64<<10)
	for {
		line, err := reader.ReadSlice('\n')
		if len(line) > 0 {
			sign := signIn(line)
			logged = cmp.Or(logged, sign)
			excerpt.add(line, sign != None)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return Failure{}, err
		}
	}
	failure := Failure{Phase: phase, Sign: cmp.Or(exitSigns[phase.Exit], logged), Excerpt: excerpt.String()}
	if phase.TimedOut {
		failure.Sign = Timeout
	}
	return failure, nil
}

func signIn(line []byte) Sign {
	lower := bytes.ToLower(line)
	for _, rule := range lineSigns {
		if containsAny(lower, rule.texts) {
			return rule.sign
		}
	}
	return None
}

func containsAny(line []byte, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(line, []byte(text)) })
}
