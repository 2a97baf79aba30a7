package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxTitleLength = 256
	maxBodyLength  = 65536
)

// Pull is a pull request. [Repo.Issue] gives its conversation.
type Pull struct {
	Number      int
	Title, Body string
	// Head and Base are branch names, and URL is the web page.
	Head, Base, URL string
	// Commit is the tip of Head, and Tree its tree.
	Commit, Tree string
	Draft        bool
	// Signed reports whether GitHub signed Commit.
	Signed bool
}

// pullRequest is what a pull request has beyond its Issue.
type pullRequest struct {
	id         int64
	head, base string
	draft      bool
	tip        commit // of head
	baseSHA    string
}

// Pulls lists the pull requests, open or not, oldest first.
func (r *Repo) Pulls() []Pull {
	return read(r.server, func() (pulls []Pull) {
		for _, i := range r.findPulls("all", "", "") {
			p := i.pull
			pulls = append(pulls, Pull{
				Number: i.Number, Title: i.title, Body: i.body, Head: p.head, Base: p.base, URL: i.htmlURL(),
				Commit: p.tip.sha, Tree: p.tip.tree, Draft: p.draft, Signed: r.signed[p.tip.sha],
			})
		}
		return pulls
	})
}

// findPulls filters by state and, where not empty, by head and base branch.
func (r *Repo) findPulls(state, head, base string) []*Issue {
	return slices.DeleteFunc(slices.Clone(r.issues), func(i *Issue) bool {
		return i.pull == nil ||
			state != "all" && state != i.state() ||
			head != "" && head != i.pull.head ||
			base != "" && base != i.pull.base
	})
}

// followBranches moves the open pull requests to the tips of their heads.
func (r *Repo) followBranches(refs map[string]string) error {
	for _, i := range r.findPulls("open", "", "") {
		if sha := refs[branchPrefix+i.pull.head]; sha != "" && sha != i.pull.tip.sha {
			tip, err := r.readCommit(sha)
			if err != nil {
				return err
			}
			i.pull.tip = tip
		}
	}
	return nil
}

func listPulls(_ *Server, c *call) (*reply, error) {
	query := c.URL.Query()
	// GitHub ignores a head that lacks the "owner:" prefix.
	owner, head, qualified := strings.Cut(query.Get("head"), ":")
	var pulls []*Issue
	if !qualified || strings.EqualFold(owner, c.repo.owner()) {
		pulls = c.repo.findPulls(cmp.Or(query.Get("state"), "open"), head, query.Get("base"))
	}
	if query.Get("direction") != "asc" {
		slices.Reverse(pulls)
	}
	return pageReply(c, pulls, (*Issue).renderPullSummary), nil
}

type pullProposal struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	Head  string `json:"head"`
	Base  string `json:"base"`
	Draft bool   `json:"draft"`
}

func createPull(s *Server, c *call) (*reply, error) {
	var asked pullProposal
	if err := c.decode(&asked); err != nil {
		return nil, err
	}
	r := c.repo
	if owner, branch, qualified := strings.Cut(asked.Head, ":"); qualified && strings.EqualFold(owner, r.owner()) {
		asked.Head = branch
	}
	refs, err := r.refs()
	if err != nil {
		return nil, err
	}
	headSHA, baseSHA := refs[branchPrefix+asked.Head], refs[branchPrefix+asked.Base]
	if err := r.checkProposal(asked, headSHA, baseSHA); err != nil {
		return nil, err
	}
	tip, err := r.readCommit(headSHA)
	if err != nil {
		return nil, err
	}
	issue := r.newIssue(BotLogin, asked.Title, asked.Body)
	issue.pull = &pullRequest{id: s.nextID(), head: asked.Head, base: asked.Base, draft: asked.Draft, tip: tip, baseSHA: baseSHA}
	issue.emit("opened", BotLogin, nil)
	return jsonReply(http.StatusCreated, issue.renderPull()), nil
}

func (r *Repo) checkProposal(asked pullProposal, headSHA, baseSHA string) error {
	const resource = "PullRequest"
	custom := func(format string, args ...any) error {
		return validationFailed(errorDetail{Resource: resource, Code: "custom", Message: fmt.Sprintf(format, args...)})
	}
	switch {
	case strings.TrimSpace(asked.Title) == "":
		return validationFailed(errorDetail{Resource: resource, Code: "missing_field", Field: "title"})
	case utf8.RuneCountInString(asked.Title) > maxTitleLength:
		return tooLong(resource, "title", maxTitleLength)
	case utf8.RuneCountInString(asked.Body) > maxBodyLength:
		return tooLong(resource, "body", maxBodyLength)
	case headSHA == "":
		return validationFailed(errorDetail{Resource: resource, Code: "invalid", Field: "head"})
	case baseSHA == "":
		return validationFailed(errorDetail{Resource: resource, Code: "invalid", Field: "base"})
	case asked.Draft && r.refuseDrafts:
		return custom("Draft pull requests are not supported in this repository.")
	case len(r.findPulls("open", asked.Head, asked.Base)) > 0:
		return custom("A pull request already exists for %s:%s.", r.owner(), asked.Head)
	}
	ahead, err := r.Git("rev-list", "--max-count=1", baseSHA+".."+headSHA)
	if err == nil && ahead == "" {
		return custom("No commits between %s and %s", asked.Base, asked.Head)
	}
	return err
}

func (i *Issue) pullAPIURL() string { return fmt.Sprintf("%s/pulls/%d", i.repo.apiURL(), i.Number) }

func (i *Issue) renderPullLinks() object {
	return object{"url": i.pullAPIURL(), "html_url": i.htmlURL(), "diff_url": i.htmlURL() + ".diff", "patch_url": i.htmlURL() + ".patch"}
}

// renderPullSummary is a pull request as lists show it.
func (i *Issue) renderPullSummary() object {
	r, p := i.repo, i.pull
	side := func(branch, sha string) object {
		return object{"label": r.owner() + ":" + branch, "ref": branch, "sha": sha, "user": r.renderOwner(), "repo": r.render()}
	}
	links := object{"html": object{"href": i.htmlURL()}, "issue": object{"href": i.apiURL()}}
	fill(links, object{"href": i.pullAPIURL()}, "self comments commits statuses review_comments review_comment")
	pull := with(with(i.renderThread(), i.renderPullLinks()), object{
		"id":        p.id,
		"node_id":   nodeID("PullRequest", p.id),
		"issue_url": i.apiURL(),
		"draft":     p.draft,
		"head":      side(p.head, p.tip.sha),
		"base":      side(p.base, p.baseSHA),
		"_links":    links,
	})
	fill(pull, nil, "merged_at merge_commit_sha auto_merge")
	fillLinks(pull, i.pullAPIURL(), "commits statuses review_comments review_comment")
	return pull
}

func (i *Issue) renderPull() object {
	pull := with(i.renderPullSummary(), object{"comments": len(i.comments), "mergeable_state": "unknown"})
	fill(pull, nil, "mergeable merged_by")
	fill(pull, false, "merged maintainer_can_modify")
	fill(pull, 0, "review_comments commits additions deletions changed_files")
	return pull
}
