package cluster

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

func query(t *testing.T, url, sql string) (answer string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range results[len(results)-1].Rows {
		answer += string(row[0])
	}
	return answer
}

func TestAClusterIsPrivateDurableAndHasOneOwner(t *testing.T) {
	// The path is too long for a socket, has a space, and lies below a folder closed to other accounts.
	dir := filepath.Join(t.TempDir(), "Application Support", strings.Repeat("long", 30))
	first, err := Start(t.Context(), dir, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	settings := query(t, first.URL, `CREATE TABLE kept AS SELECT 'data'::text; SELECT current_setting('fsync') || '/' || current_setting('listen_addresses')`)
	found, findErr := Find(t.Context(), dir)
	_, secondErr := Start(t.Context(), dir, slog.Default())
	first.Stop()
	if settings != "on/" || found != first.URL || secondErr == nil || !strings.Contains(secondErr.Error(), "another server") {
		t.Errorf("settings %q; Find gave %q, %v; a second Start gave %v", settings, found, findErr, secondErr)
	}
	if _, err := Find(t.Context(), dir); err == nil {
		t.Error("a stopped cluster was found")
	}

	again, err := Start(t.Context(), dir, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	defer again.Stop()
	if got := query(t, again.URL, "SELECT * FROM kept"); got != "data" {
		t.Errorf("got %q", got)
	}
}

func TestDataOfAVersionThatIsNotInstalledIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "PG_VERSION"), []byte("7\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := findPrograms(dir); err == nil || !strings.Contains(err.Error(), "Postgres 7") {
		t.Errorf("got %v", err)
	}
}
