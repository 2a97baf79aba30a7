package github

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	gh "github.com/google/go-github/v66/github"
)

// RateLimitError says when GitHub may be called again.
type RateLimitError struct {
	Wait time.Duration
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("GitHub's rate limit asks for a wait of %s", e.Wait)
}

// RefusedError is an answer that repeating the request is unlikely to change.
// Any error that is neither this nor a RateLimitError may pass by itself.
type RefusedError struct {
	Status int
	// Message is GitHub's own words.
	Message string
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("GitHub answered %d: %s", e.Status, e.Message)
}

// IsGone reports whether err says that the thing does not exist, or is out of the App's reach.
func IsGone(err error) bool {
	refused, ok := errors.AsType[*RefusedError](err)
	return ok && (refused.Status == http.StatusNotFound || refused.Status == http.StatusGone)
}

func refusedWith(err error, text string) bool {
	refused, ok := errors.AsType[*RefusedError](err)
	return ok && strings.Contains(refused.Message, text)
}

// failed sorts an error of the libraries into ours, and says what was being done.
func (c *Client) failed(doing string, err error) error {
	if err == nil {
		return nil
	}
	if mint, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && mint.Response != nil {
		defer mint.Response.Body.Close()
		doing, err = "getting a token", gh.CheckResponse(mint.Response)
		// Unlike other answers about a repository, this one does not show that a file or user is absent.
		if mint.Response.StatusCode == http.StatusNotFound {
			err = &RefusedError{Status: http.StatusForbidden, Message: "the App is no longer installed"}
		}
	}
	return fmt.Errorf("%s: %w", doing, c.sorted(err))
}

func (c *Client) sorted(err error) error {
	if limit, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return &RateLimitError{Wait: max(time.Until(limit.Rate.Reset.Time), time.Second)}
	}
	if limit, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		return rateLimit(limit.Response.Header)
	}
	answer, ok := errors.AsType[*gh.ErrorResponse](err)
	if !ok {
		return err
	}
	status, header := answer.Response.StatusCode, answer.Response.Header
	switch {
	case status == http.StatusTooManyRequests,
		status == http.StatusForbidden && (header.Get("Retry-After") != "" || strings.Contains(answer.Message, "rate limit")):
		return rateLimit(header)
	case status == http.StatusUnauthorized:
		c.app.forgetToken(c.repo)
		if strings.Contains(answer.Message, "'exp'") || strings.Contains(answer.Message, "'iat'") {
			return fmt.Errorf("%w; this machine's clock is off", err)
		}
		return err
	case status >= http.StatusInternalServerError:
		return err
	}
	message := answer.Message
	for _, detail := range answer.Errors {
		message = strings.TrimSpace(message + "\n" + detail.Message)
	}
	if needed := header.Get("X-Accepted-GitHub-Permissions"); needed != "" && status == http.StatusForbidden {
		message += "\nThe App needs: " + needed
	}
	return &RefusedError{Status: status, Message: message}
}

// rateLimit follows GitHub's order: retry-after, then the reset time, then a minute.
func rateLimit(header http.Header) *RateLimitError {
	wait := time.Minute
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		wait = time.Until(time.Unix(reset, 0))
	}
	return &RateLimitError{Wait: max(wait, time.Second)}
}
