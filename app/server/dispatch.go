package server

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"nextact/app/protocol"
	"nextact/pipeline/run"
	"nextact/storage"
)

const maxRegistrationBytes = 16 << 10

var runnerWord = regexp.MustCompile(`^[^\pC]{1,100}$`)

func (s *Server) runnerRoutes(router chi.Router) {
	router.Post(protocol.RegisterPath, s.handle(s.register))
	router.Post(protocol.ClaimPath, s.handle(s.claim))
	router.Route(protocol.LeasePattern, func(router chi.Router) {
		router.Post(protocol.HoldPath, s.leased(s.hold))
		router.Post(protocol.SourcePath, s.leased(s.source))
		router.Post(protocol.EventsPath, s.leased(s.record))
		router.Post(protocol.FinishPath, s.leased(s.finish))
		router.Post(protocol.ReleasePath, s.leased(s.release))
	})
}

func (s *Server) register(w http.ResponseWriter, r *http.Request) error {
	var registration protocol.Registration
	if err := readJSON(w, r, maxRegistrationBytes, &registration); err != nil {
		return err
	}
	for _, word := range append([]string{registration.Name}, registration.Tags...) {
		if !runnerWord.MatchString(word) {
			return refuse(http.StatusBadRequest, "a runner's name and tags are each one line of 1 to 100 characters, unlike %q", word)
		}
	}
	credential, err := s.store.RegisterRunner(r.Context(), registration.Token, registration.Name, registration.Tags)
	switch {
	case errors.Is(err, storage.ErrJoinToken):
		return refusal{http.StatusForbidden, err}
	case errors.Is(err, storage.ErrNameTaken):
		return refusal{http.StatusUnprocessableEntity, err}
	case err != nil:
		return err
	}
	s.log.Info("registered a runner", "runner", registration.Name, "tags", registration.Tags)
	return writeJSON(w, protocol.Credential{Credential: credential})
}

func (s *Server) authenticate(r *http.Request) (storage.Runner, error) {
	runner, err := s.store.Authenticate(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if errors.Is(err, storage.ErrNotFound) {
		return runner, refuse(http.StatusUnauthorized, "the runner's credential is unknown or revoked; register this runner again")
	}
	return runner, err
}

// claim is a long poll for the oldest run that the runner fits.
func (s *Server) claim(w http.ResponseWriter, r *http.Request) error {
	runner, err := s.authenticate(r)
	if err != nil {
		return err
	}
	changed, stop := s.store.Watch(storage.Claimable)
	defer stop()
	for timeout := s.pollTimeout(); ; {
		claimed, err := s.store.Claim(r.Context(), run.Claim{Runner: runner.ID, For: s.settings.Lease})
		if err == nil {
			s.log.Info("leased a run", "run", claimed.ID, "lease", claimed.Lease.Number, "runner", runner.Name)
			return writeJSON(w, protocol.Assignment{
				Run: claimed.ID, Lease: claimed.Lease.Number, LeaseFor: s.settings.Lease,
				Repository: claimed.Request.RepositoryID, Spec: claimed.Spec,
			})
		} else if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		if !s.await(r, changed, timeout) {
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
	}
}

// pollTimeout lets a runner miss two calls before it counts as gone.
func (s *Server) pollTimeout() <-chan time.Time { return time.After(s.settings.Lease / 3) }

// await reports whether a signal came before the long poll had to end.
func (s *Server) await(r *http.Request, signal <-chan struct{}, timeout <-chan time.Time) bool {
	select {
	case <-signal:
		return true
	case <-timeout:
	case <-s.stopping:
	case <-r.Context().Done():
	}
	return false
}
