package githubtest

import (
	"maps"
	"net/http"
	"slices"
	"strings"
)

// permissions maps a permission, such as "contents", to "read", "write" or "admin".
type permissions map[string]string

// access is one permission at one level.
type access struct{ permission, level string }

var levelRank = map[string]int{"read": 1, "write": 2, "admin": 3}

func (p permissions) include(a access) bool {
	// GitHub adds this one to every installation and token.
	if a == (access{"metadata", "read"}) {
		return true
	}
	needed, known := levelRank[a.level]
	return known && levelRank[p[a.permission]] >= needed
}

// SetPermissions replaces the installation's grant, which starts as metadata
// read and contents, issues and pull_requests write. Existing tokens lose what
// is withdrawn, and so do webhooks.
func (s *Server) SetPermissions(grant map[string]string) {
	s.update(func() {
		s.grant = maps.Clone(grant)
		s.emitInstallation("new_permissions_accepted")
	})
}

// Suspend suspends the installation: after the webhook that says so, there
// are no more webhooks, and every authenticated request gets 403.
func (s *Server) Suspend() {
	s.update(func() {
		s.emitInstallation("suspend")
		s.suspended = true
	})
}

var errSuspended = refuse(http.StatusForbidden, "This installation has been suspended")

func (s *Server) emitInstallation(action string) {
	installation := object{"id": s.InstallationID, "app_id": s.AppID, "app_slug": appSlug, "permissions": s.grant}
	s.emit("installation", action, maintainerLogin, object{"installation": installation})
}

// admit checks that secret is a live token which reaches repo (nil if there is
// no such repository), and notes both in the call.
func (s *Server) admit(c *call, secret string, repo *Repo) error {
	token := s.liveToken(secret)
	switch {
	case token == nil:
		return refuse(http.StatusUnauthorized, "Bad credentials")
	case s.suspended:
		return errSuspended
	case repo == nil || token.RepositoryIDs != nil && !slices.Contains(token.RepositoryIDs, repo.ID):
		return errNotFound
	}
	c.token, c.repo = token, repo
	return nil
}

func (s *Server) allows(token *issuedToken, anyOf ...access) bool {
	return slices.ContainsFunc(anyOf, func(a access) bool {
		return s.grant.include(a) && permissions(token.Permissions).include(a)
	})
}

// notAccessible names what would do: permissions joined by "," are needed
// together, and those joined by ";" are alternatives.
func notAccessible(accepted string) error {
	return &apiError{
		status:  http.StatusForbidden,
		message: "Resource not accessible by integration",
		header:  http.Header{"X-Accepted-Github-Permissions": {accepted}},
	}
}

func joinAccess(list []access, separator string) string {
	parts := make([]string, len(list))
	for i, a := range list {
		parts[i] = a.permission + "=" + a.level
	}
	return strings.Join(parts, separator)
}
