package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// bodyTimeout keeps a client that sends slowly from holding memory for long.
const bodyTimeout = 5 * time.Minute

// refusal is an error that is the caller's to mend. Its text is the answer.
type refusal struct {
	status int
	err    error
}

func (r refusal) Error() string { return r.err.Error() }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

// handle answers a refusal as it is, and any other error as one that may pass.
func (s *Server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if refused, ok := errors.AsType[refusal](err); ok {
			http.Error(w, refused.Error(), refused.status)
		} else if err != nil {
			if r.Context().Err() == nil {
				s.log.Error("a request failed", "path", r.URL.Path, "error", err)
			}
			http.Error(w, "the server cannot do this now; its log says why", http.StatusServiceUnavailable)
		}
	}
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d bytes", limit)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	if err := http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout)); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	return body, err
}

func readJSON(w http.ResponseWriter, r *http.Request, limit int64, into any) error {
	body, err := readBody(w, r, limit)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, into); err != nil {
		return refuse(http.StatusBadRequest, "the body is not the JSON that this call takes: %w", err)
	}
	return nil
}

func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
