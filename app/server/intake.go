package server

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"nextact/github"
	"nextact/pipeline/job"
	"nextact/storage"
)

// storeTimeout is within the ten seconds that GitHub waits for an answer.
const storeTimeout = 9 * time.Second

var deliveryID = regexp.MustCompile(`^[!-~]{1,200}$`)

// intake answers only once a delivery is stored: GitHub never sends one again by itself.
func (s *Server) intake(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r, github.MaxDeliveryBytes)
	if err != nil {
		return err
	}
	if err := github.CheckSignature(s.settings.WebhookSecret, r.Header.Get(github.SignatureHeader), body); err != nil {
		s.log.Warn("refused a delivery", "error", err)
		return refusal{http.StatusUnauthorized, err}
	}
	delivery := storage.Delivery{GUID: r.Header.Get(github.DeliveryHeader), Event: r.Header.Get(github.EventHeader), Payload: body}
	if !deliveryID.MatchString(delivery.GUID) || delivery.Event == "" {
		return refuse(http.StatusBadRequest, "a delivery needs the headers %s and %s", github.DeliveryHeader, github.EventHeader)
	}
	hint, err := github.ParseHint(delivery.Event, body)
	if err != nil {
		return refusal{http.StatusBadRequest, err}
	}
	if !needsWork(hint) {
		fmt.Fprintln(w, "ignored")
		return nil
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), storeTimeout)
	defer cancel()
	fresh, err := s.store.Receive(ctx, delivery)
	switch {
	case err != nil:
		return fmt.Errorf("storing delivery %s: %w", delivery.GUID, err)
	case fresh:
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintln(w, "stored")
	default:
		fmt.Fprintln(w, "already stored")
	}
	return nil
}

// needsWork passes over our own labels, and labels from Apps: only a person starts a run.
func needsWork(hint *github.Hint) bool {
	if hint == nil || job.IsStateLabel(hint.Label) {
		return false
	}
	return hint.Action != github.Labeled || (hint.Label != "" && !hint.Sender.IsBot())
}
