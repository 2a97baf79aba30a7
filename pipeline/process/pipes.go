package process

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
)

// pipes carries a process's output. os/exec's own would wait for a background
// child to close them before we had the chance to kill that child.
type pipes struct {
	readers, writers []*os.File
	copies           errgroup.Group
}

// to returns a file whose contents are copied to out.
func (p *pipes) to(out io.Writer) (*os.File, error) {
	if out == nil {
		out = io.Discard
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readers, p.writers = append(p.readers, reader), append(p.writers, writer)
	p.copies.Go(func() error {
		// Closing makes a process whose output cannot be kept fail instead of block.
		defer reader.Close()
		_, err := io.Copy(out, reader)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return nil
		}
		return err
	})
	return writer, nil
}

// drain waits until what was written has been copied.
func (p *pipes) drain() error {
	for i, writer := range p.writers {
		_ = writer.Close()
		_ = p.readers[i].SetReadDeadline(time.Now().Add(drainGrace)) // fails only if the copy has ended
	}
	return p.copies.Wait()
}
