package githubtest

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"
)

const deliveryTimeout = 10 * time.Second

// Delivery is one attempt to send a webhook.
type Delivery struct {
	GUID, Event, Action string
	Body                []byte
	// Status is 0 until the receiver answers, and stays 0 if it never does.
	Status int
	// Done is set once the delivery was answered, failed or was dropped.
	Done bool
}

// Order says what becomes of held deliveries.
type Order int

// The ways to release held deliveries.
const (
	InOrder Order = iota
	Reversed
	Dropped
)

type outbox struct {
	url     string
	all     []*Delivery
	queue   []*Delivery // the first one is in flight
	holding bool
	held    []*Delivery
}

// eventPermission is what the installation must be able to read to get an event.
var eventPermission = map[string]string{
	"issues":        "issues",
	"issue_comment": "issues",
	"pull_request":  "pull_requests",
	"push":          "contents",
}

// SendWebhooksTo sets the receiver. Deliveries go out one at a time, in order,
// and are never retried. Those made while there is no receiver are lost.
func (s *Server) SendWebhooksTo(url string) {
	s.update(func() { s.outbox.url = url })
}

// Deliveries lists all deliveries in the order they were made, held and lost
// ones included.
func (s *Server) Deliveries() []Delivery {
	return read(s, func() (deliveries []Delivery) {
		for _, d := range s.outbox.all {
			snapshot := *d
			snapshot.Body = bytes.Clone(d.Body)
			deliveries = append(deliveries, snapshot)
		}
		return deliveries
	})
}

// Redeliver makes a further delivery with the same GUID and body. It panics if
// there never was a delivery with that GUID.
func (s *Server) Redeliver(guid string) {
	s.update(func() {
		i := slices.IndexFunc(s.outbox.all, func(d *Delivery) bool { return d.GUID == guid })
		if i < 0 {
			panic("githubtest: no delivery has the GUID " + guid)
		}
		first := s.outbox.all[i]
		s.outbox.add(&Delivery{GUID: guid, Event: first.Event, Action: first.Action, Body: first.Body})
	})
}

// HoldDeliveries keeps later deliveries back until [Server.ReleaseDeliveries].
func (s *Server) HoldDeliveries() {
	s.update(func() { s.outbox.holding = true })
}

// ReleaseDeliveries sends or drops the held deliveries, and stops holding.
func (s *Server) ReleaseDeliveries(order Order) {
	s.update(func() {
		held := s.outbox.held
		s.outbox.holding, s.outbox.held = false, nil
		if order == Reversed {
			slices.Reverse(held)
		}
		for _, d := range held {
			if order == Dropped {
				d.Done = true
			} else {
				s.outbox.dispatch(d)
			}
		}
	})
}

// emit completes payload and makes a delivery of it. The action may be empty.
func (s *Server) emit(event, action, sender string, payload object) {
	permission, restricted := eventPermission[event]
	if s.suspended || restricted && !s.grant.include(access{permission, "read"}) {
		return
	}
	if action != "" {
		payload["action"] = action
	}
	if payload["installation"] == nil {
		payload["installation"] = object{"id": s.InstallationID, "node_id": nodeID("Installation", s.InstallationID)}
	}
	payload["sender"] = s.renderUser(sender)
	s.outbox.add(&Delivery{GUID: uuid.NewString(), Event: event, Action: action, Body: encodeJSON(payload)})
}

func (o *outbox) add(d *Delivery) {
	o.all = append(o.all, d)
	o.dispatch(d)
}

func (o *outbox) dispatch(d *Delivery) {
	switch {
	case o.holding:
		o.held = append(o.held, d)
	case o.url == "":
		d.Done = true
	default:
		o.queue = append(o.queue, d)
	}
}

func (s *Server) deliverUntilDone(ctx context.Context) {
	// A bare transport follows no redirects, as GitHub follows none. Without
	// keep-alives, a restarted receiver cannot lose a delivery to a stale connection.
	transport := &http.Transport{DisableKeepAlives: true}
	pending := func() bool { return read(s, func() bool { return len(s.outbox.queue) > 0 }) }
	for ctx.Err() == nil && s.Wait(ctx, pending) == nil {
		s.mu.Lock()
		next, url := s.outbox.queue[0], s.outbox.url
		s.mu.Unlock()

		status := s.post(ctx, transport, url, next)
		s.update(func() {
			next.Status, next.Done = status, true
			s.outbox.queue = s.outbox.queue[1:]
		})
	}
}

// post runs without the lock. It returns the receiver's status, or 0 if it gave none.
func (s *Server) post(ctx context.Context, transport http.RoundTripper, url string, d *Delivery) int {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(d.Body))
	if err != nil {
		return 0
	}
	mac := hmac.New(sha256.New, []byte(s.WebhookSecret))
	mac.Write(d.Body)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "GitHub-Hookshot/githubtest")
	request.Header.Set("X-GitHub-Event", d.Event)
	request.Header.Set("X-GitHub-Delivery", d.GUID)
	request.Header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))

	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0
	}
	_ = response.Body.Close() // only the status matters
	return response.StatusCode
}
