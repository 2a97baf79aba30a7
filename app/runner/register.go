package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"nextact/app/protocol"
)

const identityFile = "runner.json"

// Identity is what a runner keeps from its registration.
type Identity struct {
	Server     string   `json:"server"`
	Name       string   `json:"name"`
	Tags       []string `json:"tags"`
	Credential string   `json:"credential,omitempty"`
}

// CheckServer returns why a runner must not send its credential to an address, or nil.
func CheckServer(address string, privateNetwork bool) error {
	server, err := url.Parse(address)
	if err != nil || server.Host == "" || (server.Scheme != "https" && server.Scheme != "http") {
		return fmt.Errorf("%q is not a server's address such as https://nextact.example.com", address)
	}
	ip, _ := netip.ParseAddr(server.Hostname())
	if server.Scheme == "http" && !ip.IsLoopback() && server.Hostname() != "localhost" && !privateNetwork {
		return fmt.Errorf("plain HTTP to %s would expose the runner's credential and your source; use https, or --private-network if nobody else can read this network", server.Host)
	}
	return nil
}

// Register joins a server with a one-time token and stores the identity in dir.
// The machine's system and architecture are added to the tags.
func Register(ctx context.Context, dir, token string, id Identity) (Identity, error) {
	id.Server = strings.TrimRight(id.Server, "/")
	tags := []string{strings.Replace(runtime.GOOS, "darwin", "macos", 1), runtime.GOARCH}
	for _, tag := range id.Tags {
		tags = append(tags, strings.ToLower(strings.TrimSpace(tag)))
	}
	slices.Sort(tags)
	id.Tags = slices.Compact(tags)

	// The file is made first, so that a folder which cannot be written does not cost the token.
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return id, err
	}
	file, err := os.CreateTemp(dir, identityFile)
	if err != nil {
		return id, err
	}
	defer os.Remove(file.Name())
	defer file.Close()

	var granted protocol.Credential
	err = client{server: id.Server}.try(ctx, call{
		path: protocol.RegisterPath, in: protocol.Registration{Token: token, Name: id.Name, Tags: id.Tags}, out: &granted, timeout: time.Minute,
	})
	if err != nil {
		return id, fmt.Errorf("registering with %s: %w", id.Server, err)
	}
	id.Credential = granted.Credential
	if err := errors.Join(json.NewEncoder(file).Encode(id), file.Sync()); err != nil {
		return id, err
	}
	return id, os.Rename(file.Name(), filepath.Join(dir, identityFile))
}

func readIdentity(dir string) (Identity, error) {
	var id Identity
	stored, err := os.ReadFile(filepath.Join(dir, identityFile))
	if errors.Is(err, fs.ErrNotExist) {
		return id, fmt.Errorf("no runner is registered in %s; run `nextact runner register` first", dir)
	} else if err == nil {
		err = json.Unmarshal(stored, &id)
	}
	if err != nil {
		return id, fmt.Errorf("reading the runner's identity in %s: %w", dir, err)
	}
	return id, nil
}
