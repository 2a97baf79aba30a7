package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"nextact/pipeline/job"
	"nextact/pipeline/process"
	"nextact/pipeline/redact"
)

// A step's file holds all of its output. Its events carry this much of the start and of the end.
const (
	eventLogHead = 4 << 20
	eventLogTail = 256 << 10
)

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN_-]+`)

// recorder numbers a run's events and keeps its logs. Output reaches neither unredacted.
type recorder struct {
	dir      string
	redactor redact.Redactor
	sink     func(job.Event)
	logs     int

	mu    sync.Mutex
	seq   int
	spent job.Spending
}

func (r *recorder) emit(event job.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.seq++
	event.Seq, event.At, event.Attempt = r.seq, time.Now(), r.spent.Attempts
	if event.Kind == job.AttemptStarted {
		event.Attempt++
	}
	r.spent = r.spent.After(event)
	r.sink(event)
}

func (r *recorder) spending() job.Spending {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.spent
}

// redacted covers the facts that did not come through a log.
func (r *recorder) redacted(cause job.Cause) job.Cause {
	cause.Output, cause.Names = r.redactor.String(cause.Output), slices.Clone(cause.Names)
	for i, name := range cause.Names {
		cause.Names[i] = r.redactor.String(name)
	}
	return cause
}

// step announces a step with an event of the given kind, and runs it with a log of its own.
func (r *recorder) step(kind job.EventKind, name string, run func(*stepLog) error) error {
	r.emit(job.Event{Kind: kind, Step: name})
	r.logs++
	base := fmt.Sprintf("%02d-attempt%d-%s.log", r.logs, r.spending().Attempts, unsafeInFileName.ReplaceAllString(name, "-"))
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(r.dir, base))
	if err != nil {
		return err
	}
	log := &stepLog{recorder: r, name: name, file: file}
	return errors.Join(run(log), log.close())
}

// stepLog is the redacted output of one step.
type stepLog struct {
	recorder *recorder
	name     string
	file     *os.File

	mu      sync.Mutex
	written int64
}

// exec runs a process into the log. It is an agent.Exec.
func (l *stepLog) exec(ctx context.Context, command process.Command) (process.Result, error) {
	var streams []*redact.Writer
	logged := func(reader io.Writer) io.Writer {
		var out io.Writer = l
		if reader != nil {
			out = io.MultiWriter(l, reader)
		}
		streams = append(streams, l.recorder.redactor.Writer(out))
		return streams[len(streams)-1]
	}
	command.Stdout = logged(command.Stdout)
	if command.Stderr != nil {
		command.Stderr = logged(command.Stderr)
	}
	result, err := process.Run(ctx, command)
	for _, stream := range streams {
		err = errors.Join(err, stream.Close())
	}
	return result, err
}

func (l *stepLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if room := eventLogHead - l.written; room > 0 {
		l.send(bytes.Clone(p[:min(int64(len(p)), room)]))
	}
	l.written += int64(len(p))
	return l.file.Write(p)
}

func (l *stepLog) send(output []byte) {
	l.recorder.emit(job.Event{Kind: job.Logged, Step: l.name, Log: output})
}

func (l *stepLog) close() error {
	var err error
	if from := max(eventLogHead, l.written-eventLogTail); from < l.written {
		if from > eventLogHead {
			l.send(fmt.Appendf(nil, "\n[%d bytes left out; the runner has the whole log]\n", from-eventLogHead))
		}
		end := make([]byte, l.written-from)
		if _, err = l.file.ReadAt(end, from); err == nil {
			l.send(end)
		}
	}
	return errors.Join(err, l.file.Close())
}
