package githubtest

import (
	"net/http"
	"strconv"
	"strings"
)

const (
	apiRoot    = "/api/v3"
	apiVersion = "2022-11-28"

	opCreateToken = "apps/create-installation-access-token"
	opAddLabels   = "issues/add-labels"
)

// endpoint is a REST operation on a repository.
type endpoint struct {
	operation string
	method    string
	// path follows /repos/{owner}/{repo}. Its parameters are named as in the
	// OpenAPI description, because the validator looks them up by name.
	path   string
	accept []access // any one will do
	handle handler
}

func repoEndpoints() []endpoint {
	var (
		readMetadata  = []access{{"metadata", "read"}}
		readContents  = []access{{"contents", "read"}}
		writeContents = []access{{"contents", "write"}}
		readIssues    = []access{{"issues", "read"}}
		readPulls     = []access{{"pull_requests", "read"}}
		writePulls    = []access{{"pull_requests", "write"}}
		readThreads   = []access{{"issues", "read"}, {"pull_requests", "read"}}
		writeThreads  = []access{{"issues", "write"}, {"pull_requests", "write"}}
	)
	return []endpoint{
		{"repos/get", "GET", "", readMetadata, getRepo},
		{"repos/get-collaborator-permission-level", "GET", "/collaborators/{username}/permission", readMetadata, getPermission},
		{"repos/get-branch", "GET", "/branches/{branch...}", readContents, getBranch},
		{"repos/get-content", "GET", "/contents/{path...}", readContents, getContent},

		{"issues/get", "GET", "/issues/{issue_number}", readIssues, onIssue(getIssue)},
		{"issues/list-events", "GET", "/issues/{issue_number}/events", readThreads, onIssue(listEvents)},
		{"issues/list-comments", "GET", "/issues/{issue_number}/comments", readThreads, onIssue(listComments)},
		{"issues/create-comment", "POST", "/issues/{issue_number}/comments", writeThreads, onIssue(createComment)},
		{"issues/update-comment", "PATCH", "/issues/comments/{comment_id}", writeThreads, updateComment},
		{opAddLabels, "POST", "/issues/{issue_number}/labels", writeThreads, onIssue(addLabels)},
		{"issues/remove-label", "DELETE", "/issues/{issue_number}/labels/{name}", writeThreads, onIssue(removeLabel)},

		{"git/create-blob", "POST", "/git/blobs", writeContents, createBlob},
		{"git/create-tree", "POST", "/git/trees", writeContents, createTree},
		{"git/create-commit", "POST", "/git/commits", writeContents, createCommit},
		{"git/create-ref", "POST", "/git/refs", writeContents, createRef},
		{"git/get-ref", "GET", "/git/ref/{ref...}", readContents, getRef},

		{"pulls/create", "POST", "/pulls", writePulls, createPull},
		{"pulls/list", "GET", "/pulls", readPulls, listPulls},
	}
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	rest := func(pattern, operation string, handle handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.serve(w, r, operation, checkHeaders(handle))
		})
	}
	rest("POST "+apiRoot+"/app/installations/{installation_id}/access_tokens", opCreateToken, createToken)
	for _, e := range repoEndpoints() {
		rest(e.method+" "+apiRoot+"/repos/{owner}/{repo}"+e.path, e.operation, e.authorizeAndHandle)
		rest(e.method+" "+apiRoot+"/repositories/{repository_id}"+e.path, e.operation, e.authorizeAndHandle)
	}
	rest("/", "", func(*Server, *call) (*reply, error) { return nil, errNotFound })

	mux.HandleFunc("GET /{owner}/{repo}/info/refs", s.serveGit)
	mux.HandleFunc("POST /{owner}/{repo}/git-upload-pack", s.serveGit)
	mux.HandleFunc("POST /{owner}/{repo}/git-receive-pack", s.serveGit)
	return mux
}

func checkHeaders(next handler) handler {
	return func(s *Server, c *call) (*reply, error) {
		if c.UserAgent() == "" {
			return nil, refuse(http.StatusForbidden, "Request forbidden by administrative rules. Please make sure your request has a User-Agent header.")
		}
		if version := c.Header.Get("X-GitHub-Api-Version"); version != "" && version != apiVersion {
			return nil, refuse(http.StatusBadRequest, "API version "+version+" is not supported.")
		}
		return next(s, c)
	}
}

func (e endpoint) authorizeAndHandle(s *Server, c *call) (*reply, error) {
	repo, moved := s.addressedRepo(c)
	if err := s.admit(c, bearer(c.Request), repo); err != nil {
		return nil, err
	}
	writes := e.method != http.MethodGet
	if moved {
		status := http.StatusMovedPermanently
		if writes {
			status = http.StatusTemporaryRedirect
		}
		location := c.urlByRepoID(c.URL.RawQuery)
		answer := jsonReply(status, object{"message": "Moved Permanently", "url": location, "documentation_url": docsURL})
		answer.header.Set("Location", location)
		return answer, nil
	}
	if !s.allows(c.token, e.accept...) {
		return nil, notAccessible(joinAccess(e.accept, "; "))
	}
	if writes && repo.archived {
		return nil, errArchived
	}
	return e.handle(s, c)
}

// addressedRepo finds the repository in the path, or nil. It has moved if the
// path uses a former name.
func (s *Server) addressedRepo(c *call) (repo *Repo, moved bool) {
	for _, r := range s.repos {
		if c.pathIs("repository_id", r.ID) {
			return r, false
		}
	}
	name := c.PathValue("owner") + "/" + c.PathValue("repo")
	repo = s.repoNames[strings.ToLower(name)]
	return repo, repo != nil && !strings.EqualFold(name, repo.fullName)
}

// urlByRepoID is the call's own URL in the /repositories/{id} form, which
// GitHub uses in redirects and page links.
func (c *call) urlByRepoID(query string) string {
	segments := strings.Split(strings.TrimPrefix(c.URL.EscapedPath(), apiRoot+"/"), "/")
	below := segments[2:] // repositories/{id}
	if segments[0] == "repos" {
		below = segments[3:] // repos/{owner}/{repo}
	}
	root := c.repo.server.URL + apiRoot + "/repositories/" + strconv.FormatInt(c.repo.ID, 10)
	address := strings.Join(append([]string{root}, below...), "/")
	if query != "" {
		address += "?" + query
	}
	return address
}
