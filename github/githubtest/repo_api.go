package githubtest

import (
	"net/http"
	"strings"
)

func getRepo(_ *Server, c *call) (*reply, error) {
	return jsonReply(http.StatusOK, c.repo.render()), nil
}

// legacyPermission is how the "permission" field, which predates triage and
// maintain, shows each role. The empty role is a stranger's.
var legacyPermission = map[Role]string{"": "none", Read: "read", Triage: "read", Write: "write", Maintain: "write", Admin: "admin"}

func getPermission(s *Server, c *call) (*reply, error) {
	login := c.PathValue("username")
	role := c.repo.roles[strings.ToLower(login)]
	if role == "" && c.repo.public {
		role = Read
	}
	return jsonReply(http.StatusOK, object{
		"permission": legacyPermission[role],
		"role_name":  role,
		"user":       with(s.renderUser(login), object{"role_name": role}),
	}), nil
}

func getBranch(_ *Server, c *call) (*reply, error) {
	r, name := c.repo, c.PathValue("branch")
	refs, err := r.refs()
	if err != nil {
		return nil, err
	}
	sha := refs[branchPrefix+name]
	if sha == "" {
		return nil, refuse(http.StatusNotFound, "Branch not found")
	}
	tip, err := r.readCommit(sha)
	if err != nil {
		return nil, err
	}
	gitCommit := r.renderCommit(tip)
	self := r.apiURL() + "/branches/" + escapePath(name)
	return jsonReply(http.StatusOK, object{
		"name": name,
		"commit": object{
			"sha":          sha,
			"node_id":      gitCommit["node_id"],
			"url":          r.apiURL() + "/commits/" + sha,
			"html_url":     gitCommit["html_url"],
			"comments_url": r.apiURL() + "/commits/" + sha + "/comments",
			"commit":       with(gitCommit, object{"comment_count": 0}),
			"author":       nil,
			"committer":    nil,
			"parents":      gitCommit["parents"],
		},
		"_links":         object{"self": self, "html": r.htmlURL() + "/tree/" + escapePath(name)},
		"protected":      false,
		"protection":     object{"enabled": false},
		"protection_url": self + "/protection",
	}), nil
}

func (r *Repo) render() object {
	visibility := "private"
	if r.public {
		visibility = "public"
	}
	host := strings.TrimPrefix(r.server.URL, "http://")
	repo := object{
		"id":             r.ID,
		"node_id":        nodeID("Repository", r.ID),
		"name":           r.name(),
		"full_name":      r.fullName,
		"owner":          r.renderOwner(),
		"private":        !r.public,
		"visibility":     visibility,
		"archived":       r.archived,
		"default_branch": defaultBranch,
		"has_issues":     true,
		"created_at":     r.created,
		"updated_at":     r.created,
		"pushed_at":      r.pushed,
		"url":            r.apiURL(),
		"html_url":       r.htmlURL(),
		"svn_url":        r.htmlURL(),
		"clone_url":      r.htmlURL() + ".git",
		"git_url":        "git://" + host + "/" + r.fullName + ".git",
		"ssh_url":        "ssh://git@" + host + "/" + r.fullName + ".git",
	}
	fill(repo, nil, "description homepage language license mirror_url")
	fill(repo, false, "fork disabled has_projects has_wiki has_pages has_downloads has_discussions")
	fill(repo, 0, `size forks forks_count stargazers_count watchers watchers_count
		subscribers_count network_count open_issues open_issues_count`)
	fillLinks(repo, r.apiURL(), `archive assignees blobs branches collaborators comments commits compare
		contents contributors deployments downloads events forks git_commits git_refs git_tags hooks
		issue_comment issue_events issues keys labels languages merges milestones notifications pulls
		releases stargazers statuses subscribers subscription tags teams trees`)
	return repo
}

func (r *Repo) renderOwner() object {
	return with(r.server.renderUser(r.owner()), object{"type": "Organization"})
}
