package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// identity is the author or committer of a commit.
type identity struct {
	Name  string    `json:"name"`
	Email string    `json:"email"`
	Date  time.Time `json:"date"`
}

func person(login string, now time.Time) identity {
	return identity{login, login + "@users.noreply.github.com", now}
}

// env passes the identity to git in the role "AUTHOR" or "COMMITTER".
func (id identity) env(role string) []string {
	prefix := "GIT_" + role
	return []string{prefix + "_NAME=" + id.Name, prefix + "_EMAIL=" + id.Email, prefix + "_DATE=" + id.Date.Format(time.RFC3339)}
}

// or fills the fields that a request left out.
func (id identity) or(fallback identity) identity {
	return identity{cmp.Or(id.Name, fallback.Name), cmp.Or(id.Email, fallback.Email), cmp.Or(id.Date, fallback.Date)}
}

type commit struct {
	sha, tree, message string
	parents            []string
	author, committer  identity
}

// writeCommit stores c, ignoring c.sha, and returns its id.
func (r *Repo) writeCommit(c commit) (string, error) {
	args := []string{"commit-tree", c.tree}
	for _, parent := range c.parents {
		args = append(args, "-p", parent)
	}
	return r.gitWith(gitInput{c.message, append(c.author.env("AUTHOR"), c.committer.env("COMMITTER")...)}, args...)
}

func (r *Repo) readCommit(sha string) (commit, error) {
	out, err := r.Git("log", "-1", "--format=%T%n%P%n%an%n%ae%n%aI%n%cn%n%ce%n%cI%n%n%B", sha, "--")
	if err != nil {
		return commit{}, err
	}
	lines := strings.Split(out, "\n")
	c := commit{sha: sha, tree: lines[0], parents: strings.Fields(lines[1]), message: strings.TrimSpace(strings.Join(lines[8:], "\n"))}
	if c.author, err = parseIdentity(lines[2], lines[3], lines[4]); err != nil {
		return commit{}, err
	}
	c.committer, err = parseIdentity(lines[5], lines[6], lines[7])
	return c, err
}

func parseIdentity(name, email, date string) (identity, error) {
	when, err := time.Parse(time.RFC3339, date)
	if err != nil {
		return identity{}, fmt.Errorf("reading a commit's date: %w", err)
	}
	return identity{name, email, when.UTC()}, nil
}

func createCommit(s *Server, c *call) (*reply, error) {
	var asked struct {
		Message   string    `json:"message"`
		Tree      string    `json:"tree"`
		Parents   []string  `json:"parents"`
		Author    *identity `json:"author"`
		Committer *identity `json:"committer"`
		Signature *string   `json:"signature"`
	}
	if err := c.decode(&asked); err != nil {
		return nil, err
	}
	if asked.Message == "" {
		return nil, validationFailed(errorDetail{Resource: "Commit", Code: "missing_field", Field: "message"})
	}
	if err := c.repo.requireObject(asked.Tree, "tree", "Tree SHA does not exist"); err != nil {
		return nil, err
	}
	for _, parent := range asked.Parents {
		if err := c.repo.requireObject(parent, "commit", "Parent SHA does not exist or is not a commit object"); err != nil {
			return nil, err
		}
	}

	made := commit{tree: asked.Tree, message: asked.Message, parents: asked.Parents, author: person(BotLogin, s.now())}
	if asked.Author != nil {
		made.author = asked.Author.or(made.author)
	}
	signed := asked.Author == nil && asked.Committer == nil && asked.Signature == nil
	switch {
	case signed:
		made.committer = identity{"GitHub", "noreply@github.com", s.now()}
	case asked.Committer != nil:
		made.committer = asked.Committer.or(made.author)
	default:
		made.committer = made.author
	}
	var err error
	if made.sha, err = c.repo.writeCommit(made); err != nil {
		return nil, err
	}
	c.repo.signed[made.sha] = signed
	return jsonReply(http.StatusCreated, c.repo.renderCommit(made)), nil
}

func (r *Repo) renderCommit(c commit) object {
	link := func(sha string) object {
		return object{"sha": sha, "url": r.apiURL() + "/git/commits/" + sha, "html_url": r.htmlURL() + "/commit/" + sha}
	}
	verification := object{"verified": false, "reason": "unsigned", "signature": nil, "payload": nil, "verified_at": nil}
	if r.signed[c.sha] {
		verification = with(verification, object{"verified": true, "reason": "valid", "verified_at": c.committer.Date})
	}
	return with(link(c.sha), object{
		"node_id":      nodeID("Commit", c.sha),
		"author":       c.author,
		"committer":    c.committer,
		"message":      c.message,
		"tree":         object{"sha": c.tree, "url": r.apiURL() + "/git/trees/" + c.tree},
		"parents":      renderAll(c.parents, link),
		"verification": verification,
	})
}
