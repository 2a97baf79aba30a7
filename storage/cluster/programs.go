package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// usualPlaces are where packagers put Postgres's programs, mostly off the PATH.
var usualPlaces = []string{
	"/usr/lib/postgresql/*/bin/initdb",
	"/usr/pgsql-*/bin/initdb",
	"/opt/homebrew/opt/postgresql*/bin/initdb",
	"/usr/local/opt/postgresql*/bin/initdb",
	"/Applications/Postgres.app/Contents/Versions/*/bin/initdb",
}

var majorVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

const remedy = "install it (`apt-get install postgresql` or `brew install postgresql@17`), or set NEXTACT_DATABASE_URL"

// findPrograms returns the folder of the Postgres that made the data in dir or, with no data, the newest.
func findPrograms(dir string) (string, error) {
	stored, err := os.ReadFile(filepath.Join(dir, "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	needed := strings.TrimSpace(string(stored))

	best, newest := "", 0
	for _, folder := range candidates() {
		// A client-only package has initdb but no server.
		banner, _ := exec.Command(filepath.Join(folder, "postgres"), "--version").Output()
		match := majorVersion.FindSubmatch(banner)
		if match == nil || (needed != "" && needed != string(match[1])) {
			continue
		}
		if version, _ := strconv.Atoi(string(match[1])); version > newest {
			best, newest = folder, version
		}
	}
	switch {
	case best != "":
		return best, nil
	case needed != "":
		return "", fmt.Errorf("the database in %s was made by Postgres %s, which is not installed; install that version", dir, needed)
	default:
		return "", errors.New("found no Postgres server on this machine; " + remedy)
	}
}

func candidates() []string {
	var programs []string
	if onPath, err := exec.LookPath("initdb"); err == nil {
		programs = append(programs, onPath)
	}
	for _, pattern := range usualPlaces {
		matches, _ := filepath.Glob(pattern) // the patterns are valid
		programs = append(programs, matches...)
	}
	var folders []string
	for _, program := range programs {
		if resolved, err := filepath.EvalSymlinks(program); err == nil {
			folders = append(folders, filepath.Dir(resolved))
		}
	}
	return folders
}
