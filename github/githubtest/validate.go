package githubtest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// Violations describes every request and reply that broke the OpenAPI
// description, and every request for an endpoint that the stand-in lacks. Such
// a request is still served. Without [Options.OpenAPI] there are none.
func (s *Server) Violations() []string {
	return read(s, func() []string { return slices.Clone(s.violations) })
}

// description is GitHub's OpenAPI description, indexed by operationId: the
// library's routers cannot match parameters that contain a slash.
type description struct {
	routes map[string]*routers.Route
}

// descriptions caches by path, because loading is slow.
var descriptions = struct {
	sync.Mutex
	byPath map[string]*description
}{byPath: map[string]*description{}}

func loadDescription(path string) (*description, error) {
	descriptions.Lock()
	defer descriptions.Unlock()
	if d, ok := descriptions.byPath[path]; ok {
		return d, nil
	}
	spec, err := openapi3.NewLoader().LoadFromFile(path)
	if err != nil {
		return nil, fmt.Errorf("loading the OpenAPI description %s: %w", path, err)
	}
	d := &description{routes: map[string]*routers.Route{}}
	for pattern, item := range spec.Paths.Map() {
		for method, op := range item.Operations() {
			d.routes[op.OperationID] = &routers.Route{Spec: spec, Path: pattern, PathItem: item, Method: method, Operation: op}
		}
	}
	descriptions.byPath[path] = d
	return d, nil
}

func (d *description) violations(c *call, answer *reply) []string {
	route := d.routes[c.operation]
	if route == nil {
		return []string{fmt.Sprintf("request %s %s: no such endpoint", c.Method, c.URL.Path)}
	}
	options := &openapi3filter.Options{
		AuthenticationFunc:  openapi3filter.NoopAuthenticationFunc,
		SkipSettingDefaults: true,
		// The description leaves out many errors and redirects that do occur.
		IncludeResponseStatus: answer.status < http.StatusMultipleChoices,
	}
	// The default message prints the whole schema.
	options.WithCustomSchemaErrorFunc(func(err *openapi3.SchemaError) string {
		return fmt.Sprintf("at /%s: %s", strings.Join(err.JSONPointer(), "/"), err.Reason)
	})
	request := &openapi3filter.RequestValidationInput{
		Request:    c.withBody(describedBody(c)),
		PathParams: pathParameters(c, route),
		Route:      route,
		Options:    options,
	}
	response := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request,
		Status:                 answer.status,
		Header:                 answer.header,
		Options:                options,
	}
	response.SetBodyBytes(answer.body.Bytes())

	var found []string
	if err := openapi3filter.ValidateRequest(c.Context(), request); err != nil {
		found = append(found, fmt.Sprintf("request %s %s: %v", c.Method, c.URL.Path, err))
	}
	if err := openapi3filter.ValidateResponse(c.Context(), response); err != nil {
		found = append(found, fmt.Sprintf("reply %d to %s %s: %v", answer.status, c.Method, c.URL.Path, err))
	}
	return found
}

// describedBody rewrites the bodies that GitHub accepts but does not describe.
func describedBody(c *call) []byte {
	body := bytes.TrimSpace(c.body)
	switch {
	case c.operation == opCreateToken && string(body) == "null":
		return nil
	case c.operation == opAddLabels && bytes.HasPrefix(body, []byte("[")):
		return fmt.Appendf(nil, `{"labels":%s}`, body)
	default:
		return body
	}
}

func pathParameters(c *call, route *routers.Route) map[string]string {
	// The /repositories/{id} form has no owner or name, and the root directory
	// has an empty path. The description allows for neither.
	const placeholder = "-"
	values := map[string]string{}
	for _, parameter := range route.Operation.Parameters {
		if p := parameter.Value; p.In == openapi3.ParameterInPath {
			values[p.Name] = cmp.Or(c.PathValue(p.Name), placeholder)
		}
	}
	return values
}

// withBody copies the request, giving it an unread body of known length.
func (c *call) withBody(body []byte) *http.Request {
	r := c.Clone(c.Context())
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	return r
}
