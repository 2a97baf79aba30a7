package cluster

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

// port only names the socket's file. Giving it keeps PGPORT from choosing another.
const port = "5432"

// Find returns the URL of the cluster that a running server keeps in dataDir.
func Find(ctx context.Context, dataDir string) (string, error) {
	sockets, err := runningAt(ctx, dataDir)
	if err != nil {
		return "", err
	}
	return socketURL(sockets), nil
}

// runningAt returns the folder of the socket on which the cluster in dataDir answers.
func runningAt(ctx context.Context, dataDir string) (string, error) {
	const socketLine = 4 // of postmaster.pid, from 0
	pidFile, err := os.ReadFile(filepath.Join(dataDir, homeName, dataName, "postmaster.pid"))
	if os.IsPermission(err) {
		return "", fmt.Errorf("%w; run this as the server's user", err)
	}
	if lines := strings.Split(string(pidFile), "\n"); len(lines) > socketLine && lines[socketLine] != "" {
		if sockets := lines[socketLine]; ping(ctx, socketURL(sockets)) == nil {
			return sockets, nil
		}
	}
	return "", fmt.Errorf("no server is running in %s; start `nextact serve`, or set NEXTACT_DATA_DIR or NEXTACT_DATABASE_URL as it has them", dataDir)
}

func socketURL(dir string) string {
	return "postgres:///postgres?" + url.Values{"host": {dir}, "port": {port}, "user": {role}}.Encode()
}

func ping(ctx context.Context, address string) error {
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}
