package server

import (
	"errors"
	"log/slog"
	"net/http"

	"nextact/github"
	"nextact/storage"
)

// patience is how many tries a doubtful answer gets. A new token may be refused
// for a few seconds, and a timeline may lag behind its webhook.
const patience = 4

// finalRefusal reports whether err is a refusal by GitHub that trying again would not change.
func finalRefusal(err error, try int) bool {
	refused, ok := errors.AsType[*github.RefusedError](err)
	if !ok {
		return false
	}
	doubtful := refused.Status == http.StatusForbidden || refused.Status == http.StatusNotFound
	return !doubtful || try >= patience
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
