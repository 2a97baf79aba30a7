package githubtest

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

const (
	defaultBranch = "main"
	// maintainerLogin does whatever a method does without naming a user.
	maintainerLogin = "maintainer"
)

// Role is what a person may do in a repository.
type Role string

// The roles that GitHub has built in.
const (
	Read     Role = "read"
	Triage   Role = "triage"
	Write    Role = "write"
	Maintain Role = "maintain"
	Admin    Role = "admin"
)

// Repo is a repository. Its exported fields are read-only.
type Repo struct {
	ID int64
	// GitDir is the bare repository. It stays put when the repository is renamed.
	GitDir string

	server                         *Server
	fullName                       string
	public, archived, refuseDrafts bool
	created, pushed                time.Time
	roles                          map[string]Role  // by lower-case login
	labels                         map[string]label // by lower-case name
	signed                         map[string]bool  // by commit id
	issues                         []*Issue         // by number, pull requests included
}

var validFullName = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)

// NewRepo creates a private repository whose default branch, main, has one
// commit. A file whose content starts with "#!" is executable.
func (s *Server) NewRepo(fullName string, files map[string]string) (repo *Repo, err error) {
	s.update(func() { repo, err = s.newRepo(fullName, files) })
	if err != nil {
		return nil, fmt.Errorf("creating the repository %q: %w", fullName, err)
	}
	return repo, nil
}

func (s *Server) newRepo(fullName string, files map[string]string) (*Repo, error) {
	if err := s.checkFreeName(fullName); err != nil {
		return nil, err
	}
	gitDir, err := os.MkdirTemp(s.dir, "*.git")
	if err != nil {
		return nil, err
	}
	r := &Repo{
		ID: s.nextID(), GitDir: gitDir, server: s, created: s.now(), pushed: s.now(),
		roles: map[string]Role{}, labels: map[string]label{}, signed: map[string]bool{},
	}
	if _, err := r.Git("init", "--bare", "--template=", "--object-format=sha1", "--initial-branch="+defaultBranch); err != nil {
		return nil, err
	}
	if _, err := r.commitFiles(defaultBranch, "", files); err != nil {
		return nil, err
	}
	r.setName(fullName)
	s.repos = append(s.repos, r)
	return r, nil
}

func (s *Server) checkFreeName(fullName string) error {
	if !validFullName.MatchString(fullName) {
		return fmt.Errorf("%q is not of the form owner/name", fullName)
	}
	if other := s.repoNames[strings.ToLower(fullName)]; other != nil && strings.EqualFold(other.fullName, fullName) {
		return fmt.Errorf("%s already exists", other.fullName)
	}
	return nil
}

func (r *Repo) setName(fullName string) {
	r.fullName = fullName
	r.server.repoNames[strings.ToLower(fullName)] = r
}

// FullName returns the current "owner/name".
func (r *Repo) FullName() string {
	return read(r.server, func() string { return r.fullName })
}

// Grant gives a person a role, replacing any earlier one.
func (r *Repo) Grant(login string, role Role) {
	r.server.update(func() { r.roles[strings.ToLower(login)] = role })
}

// MakePublic gives strangers the role [Read]. Requests still need a token.
func (r *Repo) MakePublic() {
	r.server.update(func() { r.public = true })
}

// RefuseDrafts makes the repository one whose plan has no draft pull requests.
func (r *Repo) RefuseDrafts() {
	r.server.update(func() { r.refuseDrafts = true })
}

// Archive makes the repository read-only for the App.
func (r *Repo) Archive() {
	r.server.update(func() {
		r.archived = true
		r.emit("repository", "archived", maintainerLogin, object{})
	})
}

// Rename moves the repository. The old name redirects until it is used again.
// Rename panics if the new name is malformed or taken.
func (r *Repo) Rename(fullName string) {
	r.server.update(func() {
		if err := r.server.checkFreeName(fullName); err != nil {
			panic(fmt.Errorf("githubtest: renaming %s: %w", r.fullName, err))
		}
		changes := object{"repository": object{"name": object{"from": r.name()}}}
		r.setName(fullName)
		r.emit("repository", "renamed", maintainerLogin, object{"changes": changes})
	})
}

// Push adds a person's commit, which writes files, on top of branch. A new
// branch starts from main. Modes are chosen as in [Server.NewRepo].
func (r *Repo) Push(branch string, files map[string]string) (commit string, err error) {
	r.server.update(func() {
		err = r.moveRefs(maintainerLogin, func(refs map[string]string) (err error) {
			parent := cmp.Or(refs[branchPrefix+branch], refs[branchPrefix+defaultBranch])
			commit, err = r.commitFiles(branch, parent, files)
			return err
		})
	})
	if err != nil {
		return "", fmt.Errorf("pushing to %s: %w", branch, err)
	}
	return commit, nil
}

// commitFiles points branch at a new commit. The parent may be empty.
func (r *Repo) commitFiles(branch, parent string, files map[string]string) (string, error) {
	tree, err := r.baseTree(parent)
	if err != nil {
		return "", err
	}
	for name, content := range files {
		entry := treeEntry{path: name, mode: modeFile}
		if strings.HasPrefix(content, "#!") {
			entry.mode = modeExecutable
		}
		if entry.sha, err = r.writeBlob(content); err != nil {
			return "", err
		}
		tree.put(entry)
	}
	author := person(maintainerLogin, r.server.now())
	made := commit{message: "Update " + branch + "\n", parents: strings.Fields(parent), author: author, committer: author}
	if made.tree, err = r.writeFlatTree(tree); err != nil {
		return "", err
	}
	sha, err := r.writeCommit(made)
	if err != nil {
		return "", err
	}
	_, err = r.Git("update-ref", branchPrefix+branch, sha)
	return sha, err
}

func (r *Repo) emit(event, action, sender string, payload object) {
	r.server.emit(event, action, sender, with(object{"repository": r.render()}, payload))
}

func (r *Repo) owner() string {
	owner, _, _ := strings.Cut(r.fullName, "/")
	return owner
}

func (r *Repo) name() string    { return strings.TrimPrefix(r.fullName, r.owner()+"/") }
func (r *Repo) htmlURL() string { return r.server.URL + "/" + r.fullName }
func (r *Repo) apiURL() string  { return r.server.URL + apiRoot + "/repos/" + r.fullName }
