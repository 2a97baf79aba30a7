package githubtest

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"os/exec"
	"slices"
	"strings"
)

const (
	branchPrefix = "refs/heads/"
	zeroSHA      = "0000000000000000000000000000000000000000"
)

// refs maps every full ref name to the object it points at.
func (r *Repo) refs() (map[string]string, error) {
	out, err := r.Git("for-each-ref", "--format=%(refname) %(objectname)")
	if err != nil {
		return nil, err
	}
	refs := map[string]string{}
	for line := range strings.Lines(out) {
		name, sha, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[name] = sha
	}
	return refs, nil
}

// moveRefs runs move and then reports each ref it changed as pushed by sender.
func (r *Repo) moveRefs(sender string, move func(before map[string]string) error) error {
	before, err := r.refs()
	if err != nil {
		return err
	}
	if err := move(before); err != nil {
		return err
	}
	after, err := r.refs()
	if err != nil {
		return err
	}
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, ref := range slices.Sorted(maps.Keys(either)) {
		if before[ref] == after[ref] {
			continue
		}
		r.pushed = r.server.now()
		r.emit("push", "", sender, object{
			"ref":     ref,
			"before":  cmp.Or(before[ref], zeroSHA),
			"after":   cmp.Or(after[ref], zeroSHA),
			"created": before[ref] == "",
			"deleted": after[ref] == "",
			"pusher":  object{"name": sender},
			// In this one event, GitHub sends these two times as Unix integers.
			"repository": with(r.render(), object{"created_at": r.created.Unix(), "pushed_at": r.pushed.Unix()}),
		})
	}
	return r.followBranches(after)
}

func getRef(_ *Server, c *call) (*reply, error) {
	refs, err := c.repo.refs()
	if err != nil {
		return nil, err
	}
	ref := "refs/" + c.PathValue("ref")
	if refs[ref] == "" {
		return nil, errNotFound
	}
	return jsonReply(http.StatusOK, c.repo.renderRef(ref, refs[ref])), nil
}

func createRef(s *Server, c *call) (*reply, error) {
	var asked struct {
		Ref string `json:"ref"`
		SHA string `json:"sha"`
	}
	if err := c.decode(&asked); err != nil {
		return nil, err
	}
	if err := c.repo.checkRefName(asked.Ref); err != nil {
		return nil, err
	}
	if err := c.repo.requireObject(asked.SHA, "commit", "Object does not exist"); err != nil {
		return nil, err
	}
	if err := s.checkWorkflowChanges(c, asked.SHA); err != nil {
		return nil, err
	}
	err := c.repo.moveRefs(BotLogin, func(existing map[string]string) error {
		for ref := range existing {
			if ref == asked.Ref {
				return unprocessable("Reference already exists")
			}
			if strings.HasPrefix(asked.Ref, ref+"/") || strings.HasPrefix(ref, asked.Ref+"/") {
				return unprocessable("Reference update failed")
			}
		}
		_, err := c.repo.Git("update-ref", asked.Ref, asked.SHA)
		return err
	})
	if err != nil {
		return nil, err
	}
	return jsonReply(http.StatusCreated, c.repo.renderRef(asked.Ref, asked.SHA)), nil
}

func (r *Repo) checkRefName(ref string) error {
	if !strings.HasPrefix(ref, "refs/") || strings.Count(ref, "/") < 2 {
		return unprocessable("Reference name must start with 'refs/' and have at least two slashes.")
	}
	_, err := r.Git("check-ref-format", ref)
	if errors.As(err, new(*exec.ExitError)) {
		return unprocessable(ref + " is not a valid ref name.")
	}
	return err
}

// checkWorkflowChanges looks at the commits that are on no branch yet.
func (s *Server) checkWorkflowChanges(c *call, sha string) error {
	workflows := access{"workflows", "write"}
	if s.allows(c.token, workflows) {
		return nil
	}
	changes, err := c.repo.Git("rev-list", "--full-history", sha, "--not", "--branches", "--", ".github/workflows")
	if err == nil && changes != "" {
		return notAccessible(joinAccess([]access{{"contents", "write"}, workflows}, ","))
	}
	return err
}

func (r *Repo) renderRef(ref, sha string) object {
	return object{
		"ref":     ref,
		"node_id": nodeID("Ref", ref),
		"url":     r.apiURL() + "/git/" + escapePath(ref),
		"object":  object{"type": "commit", "sha": sha, "url": r.apiURL() + "/git/commits/" + sha},
	}
}
