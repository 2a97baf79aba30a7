package githubtest

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
)

// Request is the record of one served request.
type Request struct {
	Method, Path string
	// Operation is the OpenAPI operationId, "git/fetch" or "git/push". It is
	// empty if the stand-in has no such endpoint.
	Operation string
	Status    int
}

// Requests lists the requests served so far, oldest first. A request is
// listed before its client sees the reply.
func (s *Server) Requests() []Request {
	return read(s, func() []Request { return slices.Clone(s.requests) })
}

// call is a request being served.
type call struct {
	*http.Request
	operation string
	body      []byte

	// Known once the call is authorized.
	token *issuedToken
	repo  *Repo
}

// A handler runs with the lock held. An *apiError becomes that reply, and any
// other error a 500.
type handler func(*Server, *call) (*reply, error)

// serve takes a request through faults, handler, validation and the log.
// Request and reply are buffered so that a slow client never holds the lock.
func (s *Server) serve(w http.ResponseWriter, r *http.Request, operation string, handle handler) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, "reading the request: "+err.Error(), http.StatusBadRequest)
		return
	}
	c := &call{Request: r, operation: operation, body: body}
	var answer *reply
	s.update(func() {
		answer = s.answer(c, handle)
		if s.description != nil && !isGit(operation) {
			s.violations = append(s.violations, s.description.violations(c, answer)...)
		}
		s.requests = append(s.requests, Request{r.Method, r.URL.Path, operation, answer.status})
	})
	answer.sendTo(w)
}

func (s *Server) answer(c *call, handle handler) *reply {
	fault := s.takeFault(c.operation)
	if fault != nil && !fault.AfterApplying {
		return fault.reply()
	}
	answer, err := handle(s, c)
	switch {
	case fault != nil:
		return fault.reply()
	case err != nil:
		return errorReply(err)
	default:
		return answer
	}
}

func (c *call) decode(into any) error {
	if !json.Valid(c.body) {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	if err := json.Unmarshal(c.body, into); err != nil {
		return unprocessable("Invalid request.\n\n" + err.Error())
	}
	return nil
}

// pathIs reports whether the named path parameter is the given number.
func (c *call) pathIs(parameter string, number int64) bool {
	return c.PathValue(parameter) == strconv.FormatInt(number, 10)
}
