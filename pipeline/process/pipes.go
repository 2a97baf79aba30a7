package process

import (
	"errors"
	"io"
	"os"
	"syscall"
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
			return copyWaiting(out, reader)
		}
		return err
	})
	return writer, nil
}

// copyWaiting copies what is in a pipe now. Past its deadline, Read fails even if there is some.
func copyWaiting(out io.Writer, pipe *os.File) error {
	const largestPipe = 1 << 20
	raw, err := pipe.SyscallConn()
	if err != nil {
		return err
	}
	waiting, n := make([]byte, largestPipe), 0
	if err := raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), waiting) }); err != nil || n <= 0 {
		return err // an empty pipe gives EAGAIN, and -1
	}
	_, err = out.Write(waiting[:n])
	return err
}

// drain waits until what was written has been copied.
func (p *pipes) drain() error {
	for i, writer := range p.writers {
		_ = writer.Close()
		_ = p.readers[i].SetReadDeadline(time.Now().Add(drainGrace)) // fails only if the copy has ended
	}
	return p.copies.Wait()
}
