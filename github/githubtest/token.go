package githubtest

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

const (
	tokenLife            = time.Hour
	maxJWTLife           = 10 * time.Minute
	maxTokenRepositories = 500
)

// Token is an installation token as it was minted.
type Token struct {
	Value string
	// Permissions are those asked for, or else the installation's whole grant.
	// Reading metadata is allowed whether it is listed or not.
	Permissions map[string]string
	// RepositoryIDs is nil if the token reaches every repository.
	RepositoryIDs []int64
}

type issuedToken struct {
	Token
	expires time.Time
}

// Tokens lists the tokens minted so far, oldest first.
func (s *Server) Tokens() []Token {
	return read(s, func() (tokens []Token) {
		for _, t := range s.tokens {
			tokens = append(tokens, Token{t.Value, maps.Clone(t.Permissions), slices.Clone(t.RepositoryIDs)})
		}
		return tokens
	})
}

// ExpireTokens ends the life of every token minted so far.
func (s *Server) ExpireTokens() {
	s.update(func() {
		for _, t := range s.tokens {
			t.expires = time.Time{}
		}
	})
}

func (s *Server) liveToken(value string) *issuedToken {
	for _, t := range s.tokens {
		if t.Value == value && time.Now().Before(t.expires) {
			return t
		}
	}
	return nil
}

// bearer returns the request's credential under either scheme that GitHub takes.
func bearer(r *http.Request) string {
	scheme, credential, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") || strings.EqualFold(scheme, "token") {
		return credential
	}
	return ""
}

// narrowing is the optional body of a request for a token.
type narrowing struct {
	Repositories  []string    `json:"repositories"`
	RepositoryIDs []int64     `json:"repository_ids"`
	Permissions   permissions `json:"permissions"`
}

func createToken(s *Server, c *call) (*reply, error) {
	if problem := s.jwtProblem(bearer(c.Request)); problem != "" {
		return nil, refuse(http.StatusUnauthorized, problem)
	}
	if !c.pathIs("installation_id", s.InstallationID) {
		return nil, errNotFound
	}
	if s.suspended {
		return nil, errSuspended
	}
	var asked narrowing
	if len(c.body) > 0 {
		if err := c.decode(&asked); err != nil {
			return nil, err
		}
	}
	repos, err := s.selectRepos(asked)
	if err != nil {
		return nil, err
	}
	for permission, level := range asked.Permissions {
		if !s.grant.include(access{permission, level}) {
			return nil, unprocessable("The permissions requested are not granted to this installation.")
		}
	}
	if len(asked.Permissions) == 0 {
		asked.Permissions = maps.Clone(s.grant)
	}

	token := &issuedToken{Token{Value: s.newTokenValue(), Permissions: asked.Permissions}, time.Now().Add(tokenLife).UTC().Truncate(time.Second)}
	for _, r := range repos {
		token.RepositoryIDs = append(token.RepositoryIDs, r.ID)
	}
	s.tokens = append(s.tokens, token)

	effective := permissions{"metadata": "read"}
	maps.Copy(effective, token.Permissions)
	body := object{"token": token.Value, "expires_at": token.expires, "permissions": effective, "repository_selection": "all"}
	if repos != nil {
		body["repository_selection"], body["repositories"] = "selected", renderAll(repos, (*Repo).render)
	}
	return jsonReply(http.StatusCreated, body), nil
}

// jwtProblem says why GitHub would refuse the App's JWT, or "" if it would not.
func (s *Server) jwtProblem(raw string) string {
	claims := jwt.MapClaims{}
	parser := jwt.NewParser(jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation(), jwt.WithJSONNumber())
	_, err := parser.ParseWithClaims(raw, claims, func(*jwt.Token) (any, error) { return s.publicKey, nil })
	now := time.Now()
	switch {
	// The issuer may be a number or a string.
	case err != nil || fmt.Sprint(claims["iss"]) != fmt.Sprint(s.AppID):
		return "A JSON web token could not be decoded"
	case !claims.VerifyExpiresAt(now.Unix(), true):
		return "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires"
	case claims.VerifyExpiresAt(now.Add(maxJWTLife).Unix(), true):
		return "'Expiration time' claim ('exp') is too far in the future"
	case !claims.VerifyIssuedAt(now.Unix(), true):
		return "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued"
	default:
		return ""
	}
}

// selectRepos returns nil if the token is not narrowed to repositories.
func (s *Server) selectRepos(asked narrowing) ([]*Repo, error) {
	if len(asked.Repositories)+len(asked.RepositoryIDs) > maxTokenRepositories {
		return nil, unprocessable(fmt.Sprintf("No more than %d repositories can be specified.", maxTokenRepositories))
	}
	var wanted []func(*Repo) bool
	for _, name := range asked.Repositories {
		wanted = append(wanted, func(r *Repo) bool { return strings.EqualFold(r.name(), name) })
	}
	for _, id := range asked.RepositoryIDs {
		wanted = append(wanted, func(r *Repo) bool { return r.ID == id })
	}
	var selected []*Repo
	for _, matches := range wanted {
		i := slices.IndexFunc(s.repos, matches)
		if i < 0 {
			return nil, unprocessable("There is at least one repository that does not exist or is not accessible to the parent installation.")
		}
		if !slices.Contains(selected, s.repos[i]) {
			selected = append(selected, s.repos[i])
		}
	}
	return selected, nil
}

// newTokenValue has the long format, with the characters that trip up redaction.
func (s *Server) newTokenValue() string {
	encode := base64.RawURLEncoding.EncodeToString
	random := func(size int) string {
		data := make([]byte, size)
		_, _ = rand.Read(data) // documented never to fail
		return encode(data)
	}
	header := encode([]byte(`{"alg":"ES256","typ":"JWT"}`))
	return fmt.Sprintf("ghs_%d_%s.%s.%s-%s_%s", s.AppID, header, random(288), random(21), random(21), random(21))
}
