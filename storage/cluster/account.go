package cluster

import (
	"errors"
	"os"
	"os/user"
	"runtime"
	"strconv"
	"syscall"
)

// unprivileged returns the account to run Postgres under, which refuses to run as root.
// It is nil if this process's own will do.
func unprivileged() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if runtime.GOOS != "linux" {
		return nil, errors.New("the private Postgres cannot be started by root here; run as another user, or set NEXTACT_DATABASE_URL")
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.ParseUint(account.Uid, 10, 32)
	gid, gidErr := strconv.ParseUint(account.Gid, 10, 32)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

// own hands a folder to the account that Postgres runs under.
func (c *Cluster) own(dir string) error {
	if c.account == nil {
		return nil
	}
	return os.Chown(dir, int(c.account.Uid), int(c.account.Gid))
}
