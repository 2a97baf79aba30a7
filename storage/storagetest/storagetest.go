// Package storagetest gives each test a database of its own, in one private Postgres.
package storagetest

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"nextact/storage/cluster"
)

var (
	shared    *cluster.Cluster
	databases atomic.Int64
)

// Run runs a package's tests with Postgres running. Call it from TestMain.
func Run(m *testing.M) int {
	dir, err := os.MkdirTemp("", "nextact-test-")
	if err == nil {
		defer os.RemoveAll(dir)
		shared, err = cluster.Start(context.Background(), dir, slog.Default())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer shared.Stop()
	return m.Run()
}

// URL returns the address of a new, empty database.
func URL(t testing.TB) string {
	t.Helper()
	name := fmt.Sprintf("test_%d", databases.Add(1))
	conn := Connect(t, shared.URL)
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), "CREATE DATABASE "+name); err != nil {
		t.Fatal(err)
	}
	return strings.Replace(shared.URL, "/postgres?", "/"+name+"?", 1)
}

// Connect opens a connection that is closed with the test.
func Connect(t testing.TB, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}
