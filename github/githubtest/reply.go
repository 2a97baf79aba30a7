package githubtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
)

const docsURL = "https://docs.github.com/rest"

// object is a JSON object. The structs of go-github will not do: they omit
// fields that GitHub sends as null, and would share their mistakes with the
// client under test.
type object = map[string]any

// reply is a buffered response. It is an http.ResponseWriter.
type reply struct {
	status int
	header http.Header
	body   bytes.Buffer
}

func newReply(status int, contentType string, body []byte) *reply {
	r := &reply{status: status, header: http.Header{"Content-Type": {contentType}}}
	r.body.Write(body)
	return r
}

func jsonReply(status int, value any) *reply {
	return newReply(status, "application/json; charset=utf-8", encodeJSON(value))
}

func (r *reply) Header() http.Header         { return r.header }
func (r *reply) WriteHeader(status int)      { r.status = status }
func (r *reply) Write(p []byte) (int, error) { return r.body.Write(p) }

func (r *reply) addHeaders(header http.Header) {
	for name, values := range header {
		for _, value := range values {
			r.header.Add(name, value)
		}
	}
}

func (r *reply) sendTo(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	w.WriteHeader(r.status)
	_, _ = r.body.WriteTo(w) // fails only if the client has gone
}

// encodeJSON panics on error: it is only given plain data built in this package.
func encodeJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("encoding a %T: %w", value, err))
	}
	return data
}

// apiError is a refusal in GitHub's words.
type apiError struct {
	status  int
	message string
	details []errorDetail
	header  http.Header
}

type errorDetail struct {
	Resource string `json:"resource"`
	Code     string `json:"code"`
	Field    string `json:"field,omitempty"`
	Message  string `json:"message,omitempty"`
}

func (e *apiError) Error() string { return e.message }

var (
	errNotFound = refuse(http.StatusNotFound, "Not Found")
	errArchived = refuse(http.StatusForbidden, "Repository was archived so is read-only.")
)

func refuse(status int, message string) error {
	return &apiError{status: status, message: message}
}

func unprocessable(message string) error {
	return refuse(http.StatusUnprocessableEntity, message)
}

func validationFailed(detail errorDetail) error {
	return &apiError{status: http.StatusUnprocessableEntity, message: "Validation Failed", details: []errorDetail{detail}}
}

func tooLong(resource, field string, maximum int) error {
	message := fmt.Sprintf("%s is too long (maximum is %d characters)", field, maximum)
	return validationFailed(errorDetail{resource, "custom", field, message})
}

func asAPIError(err error) *apiError {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal
	}
	return &apiError{status: http.StatusInternalServerError, message: err.Error()}
}

func errorReply(err error) *reply {
	refusal := asAPIError(err)
	body := object{"message": refusal.message, "documentation_url": docsURL, "status": strconv.Itoa(refusal.status)}
	if refusal.details != nil {
		body["errors"] = refusal.details
	}
	// go-github recognises a secondary limit by this link alone.
	if strings.Contains(refusal.message, "secondary rate limit") {
		body["documentation_url"] = docsURL + "/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits"
	}
	answer := jsonReply(refusal.status, body)
	answer.addHeaders(refusal.header)
	return answer
}

// renderAll never returns nil, which would be encoded as null.
func renderAll[T any](items []T, render func(T) object) []object {
	rendered := make([]object, len(items))
	for i, item := range items {
		rendered[i] = render(item)
	}
	return rendered
}
