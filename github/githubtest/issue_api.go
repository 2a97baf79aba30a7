package githubtest

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	labelColor        = "ededed"
	maxLabelLength    = 50
	maxLabelsPerIssue = 100
)

// onIssue finds the issue in the path for handle.
func onIssue(handle func(*Issue, *call) (*reply, error)) handler {
	return func(_ *Server, c *call) (*reply, error) {
		for _, issue := range c.repo.issues {
			if !c.pathIs("issue_number", int64(issue.Number)) {
				continue
			}
			if issue.deleted {
				return nil, refuse(http.StatusGone, "This issue was deleted")
			}
			return handle(issue, c)
		}
		return nil, errNotFound
	}
}

func getIssue(i *Issue, _ *call) (*reply, error) {
	return jsonReply(http.StatusOK, i.render()), nil
}

func listEvents(i *Issue, c *call) (*reply, error) {
	return pageReply(c, i.events, i.repo.renderEvent), nil
}

func addLabels(i *Issue, c *call) (*reply, error) {
	var asked struct {
		Labels []string `json:"labels"`
	}
	// The list may be bare or wrapped in an object.
	if c.decode(&asked.Labels) != nil {
		if err := c.decode(&asked); err != nil {
			return nil, err
		}
	}
	if len(asked.Labels) == 0 {
		return nil, validationFailed(errorDetail{Resource: "Label", Code: "missing_field", Field: "labels"})
	}
	added := map[string]bool{}
	for _, name := range asked.Labels {
		if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxLabelLength {
			return nil, validationFailed(errorDetail{Resource: "Label", Code: "invalid", Field: "name"})
		}
		if i.labelIndex(name) < 0 {
			added[strings.ToLower(name)] = true
		}
	}
	if len(i.labels)+len(added) > maxLabelsPerIssue {
		return nil, validationFailed(errorDetail{"Issue", "custom", "labels", fmt.Sprintf("Issues cannot have more than %d labels", maxLabelsPerIssue)})
	}
	for _, name := range asked.Labels {
		i.addLabel(BotLogin, name)
	}
	return jsonReply(http.StatusOK, renderAll(i.labels, i.repo.renderLabel)), nil
}

func removeLabel(i *Issue, c *call) (*reply, error) {
	if !i.removeLabel(BotLogin, c.PathValue("name")) {
		return nil, refuse(http.StatusNotFound, "Label does not exist")
	}
	return jsonReply(http.StatusOK, renderAll(i.labels, i.repo.renderLabel)), nil
}

func (i *Issue) apiURL() string { return fmt.Sprintf("%s/issues/%d", i.repo.apiURL(), i.Number) }

func (i *Issue) htmlURL() string {
	if i.pull != nil {
		return fmt.Sprintf("%s/pull/%d", i.repo.htmlURL(), i.Number)
	}
	return fmt.Sprintf("%s/issues/%d", i.repo.htmlURL(), i.Number)
}

func (i *Issue) state() string {
	if i.isOpen() {
		return "open"
	}
	return "closed"
}

// renderThread has the fields that issues and pull requests share.
func (i *Issue) renderThread() object {
	return object{
		"number":             i.Number,
		"html_url":           i.htmlURL(),
		"comments_url":       i.apiURL() + "/comments",
		"state":              i.state(),
		"title":              i.title,
		"body":               orNull(i.body),
		"user":               i.repo.server.renderUser(i.author),
		"author_association": i.repo.association(i.author),
		"labels":             renderAll(i.labels, i.repo.renderLabel),
		"assignee":           nil,
		"assignees":          []object{},
		"milestone":          nil,
		"locked":             false,
		"created_at":         i.created,
		"updated_at":         i.updated,
		"closed_at":          orNull(i.closed),
	}
}

func (i *Issue) render() object {
	issue := with(i.renderThread(), object{
		"id":             i.ID,
		"node_id":        nodeID("Issue", i.ID),
		"url":            i.apiURL(),
		"repository_url": i.repo.apiURL(),
		"state_reason":   orNull(i.stateReason),
		"comments":       len(i.comments),
	})
	fillLinks(issue, i.apiURL(), "labels events")
	if i.pull != nil {
		issue["pull_request"] = i.renderPullLinks()
	}
	return issue
}

func (r *Repo) association(login string) string {
	if r.roles[strings.ToLower(login)] != "" {
		return "COLLABORATOR"
	}
	return "NONE"
}

func (r *Repo) renderLabel(l label) object {
	rendered := object{
		"id":      l.id,
		"node_id": nodeID("Label", l.id),
		"url":     r.apiURL() + "/labels/" + url.PathEscape(l.name),
		"name":    l.name,
		"color":   labelColor,
		"default": false,
		// GitHub sends null, but the description of a pull request list forbids it.
		"description": "",
	}
	fill(rendered, nil, "archived_at archived_by")
	return rendered
}

func (r *Repo) renderEvent(e issueEvent) object {
	return with(object{
		"id":                       e.id,
		"node_id":                  nodeID("IssueEvent", e.id),
		"url":                      fmt.Sprintf("%s/issues/events/%d", r.apiURL(), e.id),
		"event":                    e.kind,
		"actor":                    r.server.renderUser(e.actor),
		"created_at":               e.created,
		"commit_id":                nil,
		"commit_url":               nil,
		"performed_via_github_app": r.server.renderAppBehind(e.actor),
	}, e.details)
}
