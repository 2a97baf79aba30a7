package server

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"nextact/github"
	"nextact/storage"
)

// patience is how often a doubtful answer is asked again, which takes at least 15 seconds. A new token
// may be refused for a few, and a timeline may lag behind its webhook.
const patience = 5

// failures are the texts of a job's past errors.
type failures []string

// exhaust reports whether this error has used up its patience. Other errors, such as an outage, use none.
func (f failures) exhaust(err error) bool {
	seen := 0
	for _, text := range f {
		if strings.Contains(text, err.Error()) {
			seen++
		}
	}
	return seen >= patience
}

// finalRefusal reports whether err is a refusal by GitHub that trying again would not change.
func (f failures) finalRefusal(err error) bool {
	refused, ok := errors.AsType[*github.RefusedError](err)
	if !ok {
		return false
	}
	doubtful := refused.Status == http.StatusForbidden || refused.Status == http.StatusNotFound
	return !doubtful || f.exhaust(&github.RefusedError{Status: refused.Status})
}

// retry turns a job's error into what the queue should do: a rate limit is waited out there, not in a worker.
func retry(log *slog.Logger, err error) error {
	if err == nil {
		return nil
	}
	log.Warn("will try again", "error", err)
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return storage.Later(limit.Wait)
	}
	return err
}
