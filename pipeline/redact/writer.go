package redact

import (
	"bytes"
	"io"
	"slices"
)

const (
	// maxHeld bounds the memory that output without line ends can take.
	maxHeld = 256 << 10
	// overlap is kept back from such output, as a secret may have begun in it.
	overlap = 16 << 10
)

// Writer redacts a stream, and drops its colours. It holds back an unfinished line, so that
// a secret which arrives in two writes is still seen whole.
type Writer struct {
	redactor Redactor
	out      io.Writer
	held     []byte
}

// Writer returns a stream that redacts into out. Close it to pass on the last line.
func (r Redactor) Writer(out io.Writer) *Writer {
	return &Writer{redactor: r, out: out}
}

func (w *Writer) Write(p []byte) (int, error) {
	w.held = append(w.held, p...)
	if bytes.IndexByte(w.held, '\x1b') >= 0 {
		w.held = terminalCodes.ReplaceAll(w.held, nil) // a highlighter may have coloured part of a secret
	}
	if bytes.ContainsAny(p, "\r\n") {
		return len(p), w.release(bytes.LastIndexAny(w.held, "\r\n") + 1)
	}
	if len(w.held) > maxHeld {
		return len(p), w.release(len(w.held) - overlap)
	}
	return len(p), nil
}

// Close passes on what was held back. It does not close the underlying writer.
func (w *Writer) Close() error { return w.release(len(w.held)) }

// release passes on the first n held bytes, and the rest of a secret that begins in them.
func (w *Writer) release(n int) error {
	if n == 0 {
		return nil
	}
	secrets := slices.DeleteFunc(w.redactor.find(w.held), func(s span) bool { return s.start >= n })
	if len(secrets) > 0 {
		n = max(n, secrets[len(secrets)-1].end)
	}
	_, err := w.out.Write(masked(w.held[:n], secrets))
	w.held = append(w.held[:0], w.held[n:]...)
	return err
}
