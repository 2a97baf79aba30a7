// Package cluster starts and supervises a private Postgres, from the machine's own programs.
package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	role = "nextact"
	// The folder that Postgres owns, and the data inside it.
	homeName = "postgres"
	dataName = "data"

	readyPoll    = 10 * time.Millisecond
	restartPause = time.Second
)

// Cluster is a running private Postgres. It listens only on a Unix socket in a folder of its own.
type Cluster struct {
	// URL connects to it.
	URL string

	programs string
	account  *syscall.Credential
	home     *os.File
	sockets  string
	logFile  *os.File
	lock     *flock.Flock
	stop     context.CancelFunc
	stopped  chan struct{}
}

// Start starts the cluster in dataDir, creating it first if need be, and restarts it whenever it exits.
func Start(ctx context.Context, dataDir string, log *slog.Logger) (*Cluster, error) {
	c := &Cluster{}
	if err := c.start(ctx, dataDir, log); err != nil {
		c.Stop()
		return nil, fmt.Errorf("starting the private Postgres: %w", err)
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, dataDir string, log *slog.Logger) error {
	if err := c.prepare(dataDir); err != nil {
		return err
	}
	if err := c.create(ctx); err != nil {
		return err
	}
	if sockets, err := runningAt(ctx, dataDir); err == nil { // left by a server that was killed
		if err := c.run(ctx, "pg_ctl", "stop", "--mode=fast", "-D", c.path(dataName)); err != nil {
			return err
		}
		_ = os.Remove(sockets) // empty now, and harmless if it stays
	}

	var life context.Context
	life, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.stopped = make(chan struct{})
	exited := make(chan error, 1)
	go c.supervise(life, exited, log)
	for ping(ctx, c.URL) != nil {
		select {
		case err := <-exited:
			return fmt.Errorf("it ended with %w; the reason is at the end of %s", err, c.logFile.Name())
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(readyPoll):
		}
	}
	return nil
}

func (c *Cluster) prepare(dataDir string) (err error) {
	home := filepath.Join(dataDir, homeName)
	if home, err = filepath.Abs(home); err != nil {
		return err
	}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	c.lock = flock.New(home + ".lock")
	if free, err := c.lock.TryLock(); err != nil {
		return err
	} else if !free {
		return fmt.Errorf("another server is using %s; stop it, or set NEXTACT_DATA_DIR", dataDir)
	}
	if c.programs, err = findPrograms(filepath.Join(home, dataName)); err != nil {
		return err
	}
	if c.account, err = unprivileged(); err != nil {
		return err
	}
	if c.home, err = os.Open(home); err != nil {
		return err
	}
	if c.logFile, err = os.OpenFile(home+".log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600); err != nil {
		return err
	}
	// A socket's path holds about 100 bytes, which neither the data folder nor TMPDIR is sure to fit.
	if c.sockets, err = os.MkdirTemp("/tmp", "nextact-pg-"); err != nil {
		return err
	}
	c.URL = socketURL(c.sockets)
	return errors.Join(c.own(home), c.own(c.sockets))
}

// create makes the data under another name first, so that an interrupted start leaves nothing half made.
func (c *Cluster) create(ctx context.Context) error {
	data := filepath.Join(c.home.Name(), dataName)
	if _, err := os.Stat(data); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.RemoveAll(data + ".new"); err != nil {
		return err
	}
	err := c.run(ctx, "initdb", "-D", c.path(dataName+".new"), "--username="+role, "--auth=trust", "--encoding=UTF8", "--locale=C")
	if err != nil {
		return err
	}
	return os.Rename(data+".new", data)
}

func (c *Cluster) supervise(life context.Context, exited chan<- error, log *slog.Logger) {
	defer close(c.stopped)
	for {
		postgres := c.command(life, "postgres", "-D", c.path(dataName), "-k", c.sockets,
			"-p", port, "-c", "listen_addresses=", "-c", "fsync=on", "-c", "max_connections=300")
		postgres.Stdout, postgres.Stderr = c.logFile, c.logFile
		postgres.Cancel = func() error { return postgres.Process.Signal(os.Interrupt) } // a fast, clean shutdown
		err := cmp.Or(postgres.Run(), errors.New("exit status 0"))
		select {
		case exited <- err:
		default:
		}
		select {
		case <-life.Done():
			return
		case <-time.After(restartPause):
			log.Error("restarting the private Postgres", "error", err, "log", c.logFile.Name())
		}
	}
}

// Stop shuts Postgres down cleanly and waits for it.
func (c *Cluster) Stop() {
	if c.stop != nil {
		c.stop()
		<-c.stopped
	}
	// Nothing that is released here holds data.
	_, _, _ = c.home.Close(), c.logFile.Close(), os.RemoveAll(c.sockets)
	if c.lock != nil {
		_ = c.lock.Unlock()
	}
}

// path is how Postgres reaches a name in its folder. Under another account it goes
// through an open descriptor, as the folders above, such as /root, may be closed to it.
func (c *Cluster) path(name string) string {
	if c.account != nil {
		return "/proc/self/fd/3/" + name
	}
	return filepath.Join(c.home.Name(), name)
}

func (c *Cluster) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(c.programs, program), args...)
	cmd.Dir, cmd.Env, cmd.ExtraFiles = "/", []string{"PATH=/usr/bin:/bin", "LC_ALL=C"}, []*os.File{c.home}
	// In a group of its own, Ctrl-C does not stop it before the server has finished with it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: c.account}
	return cmd
}

func (c *Cluster) run(ctx context.Context, program string, args ...string) error {
	if output, err := c.command(ctx, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(output))
	}
	return nil
}
