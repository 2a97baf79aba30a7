package githubtest

import (
	"cmp"
	"net/http"
	"slices"
)

// Fault is an error to answer with instead of the real reply.
type Fault struct {
	// Operation is an operationId, "git/fetch" or "git/push". Empty means
	// every REST call, the minting of tokens included.
	Operation string
	Status    int    // 500 if zero
	Message   string // the status text if empty
	Header    http.Header
	// Times is how many requests fail. Zero means all until [Server.Heal].
	Times int
	// AfterApplying lets the request take effect before the error is returned.
	AfterApplying bool
}

// Fail adds a fault. Of several that match a request, the oldest is used.
func (s *Server) Fail(f Fault) {
	f.Header = f.Header.Clone()
	s.update(func() { s.faults = append(s.faults, &f) })
}

// Heal removes all faults.
func (s *Server) Heal() {
	s.update(func() { s.faults = nil })
}

// takeFault uses up one turn of the fault that matches operation, if any.
func (s *Server) takeFault(operation string) *Fault {
	i := slices.IndexFunc(s.faults, func(f *Fault) bool {
		return f.Operation == operation || f.Operation == "" && !isGit(operation)
	})
	if i < 0 {
		return nil
	}
	fault := s.faults[i]
	if fault.Times == 1 {
		s.faults = slices.Delete(s.faults, i, i+1)
	} else if fault.Times > 1 {
		fault.Times--
	}
	return fault
}

func (f *Fault) reply() *reply {
	status := cmp.Or(f.Status, http.StatusInternalServerError)
	return errorReply(&apiError{status: status, message: cmp.Or(f.Message, http.StatusText(status)), header: f.Header})
}
