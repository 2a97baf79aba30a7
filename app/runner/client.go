package runner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"nextact/app/protocol"
)

// refusedError is an answer that asking again would not change.
type refusedError struct {
	status int
	text   string
}

func (e *refusedError) Error() string {
	return fmt.Sprintf("the server answered %d: %s", e.status, e.text)
}

// client calls the server.
type client struct {
	server     string
	credential string
	log        *slog.Logger
}

// call is one request. Out is left alone if the answer has no body.
type call struct {
	path    string
	in, out any
	// timeout bounds one try, and patience all of them. Without patience it is tried until the context ends.
	timeout, patience time.Duration
}

// httpClient follows no redirect, as one could take the credential off TLS.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// persist repeats a call for as long as the server is out of reach or failing.
func (c client) persist(ctx context.Context, call call) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 100*time.Millisecond, 3*time.Second
	warned := false
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := c.try(ctx, call)
		if _, refused := errors.AsType[*refusedError](err); refused {
			return struct{}{}, backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(call.patience), backoff.WithNotify(func(err error, _ time.Duration) {
		if !warned {
			warned = true
			c.log.Warn("cannot reach the server; will keep trying", "error", err)
		}
	}))
	return err
}

func (c client) try(ctx context.Context, call call) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(call.timeout, protocol.MaxLease))
	defer cancel()
	body, err := json.Marshal(call.in)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.server+protocol.Prefix+call.path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+c.credential)
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, protocol.MaxRequestBytes))
	if err != nil {
		return err
	}

	switch status, text := response.StatusCode, string(bytes.TrimSpace(answer[:min(len(answer), 1000)])); {
	case status == http.StatusOK && call.out != nil:
		return json.Unmarshal(answer, call.out)
	case status == http.StatusOK, status == http.StatusNoContent:
		return nil
	case slices.Contains(ownRefusals, status):
		return &refusedError{status, text}
	default:
		return fmt.Errorf("the server answered %d: %s", status, text)
	}
}

// ownRefusals are the statuses that the server gives itself.
// Others, such as 404, come from a proxy while the server behind it restarts.
var ownRefusals = []int{
	http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusConflict,
	http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusFailedDependency,
}
