package githubtest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"time"
)

// with returns a copy of base that also has the fields of extra.
func with(base, extra object) object {
	merged := maps.Clone(base)
	maps.Copy(merged, extra)
	return merged
}

// fill gives one value to fields that the description requires but the
// stand-in does not model. Their names are separated by white space.
func fill(o object, value any, names string) {
	for name := range strings.FieldsSeq(names) {
		o[name] = value
	}
}

// fillLinks is fill for "<name>_url" fields. The links need not lead anywhere.
func fillLinks(o object, base, names string) {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = base + "/" + name
	}
}

// orNull renders a zero value as null.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func nodeID[T int64 | string](kind string, id T) string {
	return base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%s:%v", kind, id))
}

// escapePath escapes all but the slashes.
func escapePath(path string) string {
	return (&url.URL{Path: path}).EscapedPath()
}

func isBot(login string) bool { return strings.HasSuffix(login, "[bot]") }

// renderUser creates the account on first mention.
func (s *Server) renderUser(login string) object {
	key := strings.ToLower(login)
	if s.accountIDs[key] == 0 {
		s.accountIDs[key] = s.nextID()
	}
	kind := "User"
	if isBot(login) {
		kind = "Bot"
	}
	self := s.URL + apiRoot + "/users/" + url.PathEscape(login)
	user := object{
		"login":       login,
		"id":          s.accountIDs[key],
		"node_id":     nodeID(kind, s.accountIDs[key]),
		"type":        kind,
		"site_admin":  false,
		"gravatar_id": "",
		"url":         self,
		"html_url":    s.URL + "/" + url.PathEscape(login),
	}
	fillLinks(user, self, "avatar events followers following gists organizations received_events repos starred subscriptions")
	return user
}

// renderAppBehind is the "performed_via_github_app" of something done by login.
func (s *Server) renderAppBehind(login string) any {
	if login != BotLogin {
		return nil
	}
	page := s.URL + "/github-apps/" + appSlug
	app := object{
		"id":           s.AppID,
		"node_id":      nodeID("App", s.AppID),
		"slug":         appSlug,
		"name":         appSlug,
		"description":  nil,
		"owner":        s.renderUser(maintainerLogin),
		"html_url":     page,
		"external_url": page,
		"permissions":  object{},
		"events":       []string{"issues", "issue_comment", "pull_request", "push", "repository"},
	}
	fill(app, time.Unix(0, 0).UTC(), "created_at updated_at")
	return app
}
