package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"nextact/app/protocol"
	"nextact/github"
	"nextact/pipeline/job"
	"nextact/pipeline/run"
	"nextact/storage"
)

// lease is what a runner says that it holds.
type lease struct {
	run int64
	run.Holder
}

// leased handles a call about a lease.
func (s *Server) leased(handler func(http.ResponseWriter, *http.Request, lease) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		runner, err := s.authenticate(r)
		if err != nil {
			return err
		}
		id, idErr := strconv.ParseInt(chi.URLParam(r, "run"), 10, 64)
		number, numberErr := strconv.Atoi(chi.URLParam(r, "lease"))
		if err := errors.Join(idErr, numberErr); err != nil {
			return refusal{http.StatusBadRequest, err}
		}
		switch err := handler(w, r, lease{id, run.Holder{Runner: runner.ID, Lease: number}}); {
		case errors.Is(err, run.ErrStaleLease), errors.Is(err, storage.ErrNotFound):
			return refusal{http.StatusConflict, run.ErrStaleLease}
		case errors.Is(err, run.ErrEventGap):
			return refusal{http.StatusBadRequest, err}
		default:
			return err
		}
	})
}

// held returns the run if the lease is still good.
func (s *Server) held(ctx context.Context, l lease) (storage.Run, error) {
	r, err := s.store.Run(ctx, l.run)
	if err == nil && !r.HeldBy(l.Holder) {
		err = run.ErrStaleLease
	}
	return r, err
}

func (s *Server) hold(_ http.ResponseWriter, r *http.Request, l lease) error {
	changed, stop := s.store.Watch(storage.StateOf(l.run))
	defer stop()
	_, err := s.store.Step(r.Context(), l.run, run.Renew{Holder: l.Holder, For: s.settings.Lease})
	for timeout := s.pollTimeout(); err == nil && s.await(r, changed, timeout); {
		_, err = s.held(r.Context(), l)
	}
	return err
}

func (s *Server) source(w http.ResponseWriter, r *http.Request, l lease) error {
	held, err := s.held(r.Context(), l)
	if err != nil {
		return err
	}
	if s.app == nil {
		return errors.New("the server has no GitHub App")
	}
	var source protocol.Source
	source.URL, source.Token, err = s.client(held.Request).ReadAccess(r.Context())
	if _, refused := errors.AsType[*github.RefusedError](err); refused {
		return refusal{http.StatusFailedDependency, err}
	} else if err != nil {
		return err
	}
	return writeJSON(w, source)
}

func (s *Server) record(w http.ResponseWriter, r *http.Request, l lease) error {
	var events []job.Event
	if err := readJSON(w, r, protocol.MaxRequestBytes, &events); err != nil {
		return err
	}
	_, err := s.store.Step(r.Context(), l.run, run.Record{Holder: l.Holder, Events: events})
	return err
}

func (s *Server) finish(w http.ResponseWriter, r *http.Request, l lease) error {
	var outcome job.Outcome
	if err := readJSON(w, r, protocol.MaxRequestBytes, &outcome); err != nil {
		return err
	}
	if class := outcome.Cause.Code.Class(); class == "" || class != outcome.Class || (class == job.Verified && outcome.Change == nil) {
		return refuse(http.StatusBadRequest, "%q with reason %q is not an outcome that this server knows", outcome.Class, outcome.Cause.Code)
	}
	_, err := s.store.Step(r.Context(), l.run, run.Finish{Holder: l.Holder, Outcome: outcome})
	return err
}

func (s *Server) release(_ http.ResponseWriter, r *http.Request, l lease) error {
	held, err := s.held(r.Context(), l)
	if err != nil {
		return err
	}
	supply, err := s.supply(r.Context(), held.Tags)
	if err == nil {
		_, err = s.store.Step(r.Context(), l.run, run.Release{Holder: l.Holder, Supply: supply})
	}
	return err
}
