package github

import (
	"slices"
	"strings"
	"time"
)

// Event is one entry in an issue's timeline.
type Event struct {
	ID     int64
	Action Action
	Actor  string
	Label  string
	At     time.Time
}

// History is an issue's timeline, oldest first.
type History []Event

func (e Event) is(action Action, label string) bool {
	return e.Action == action && strings.EqualFold(e.Label, label)
}

// Standing returns the event that put a label on the issue, unless it has been taken off since.
func (h History) Standing(label string) (Event, bool) {
	for _, event := range slices.Backward(h) {
		if event.is(Labeled, label) || event.is(Unlabeled, label) {
			return event, event.Action == Labeled
		}
	}
	return Event{}, false
}

// Behind returns the event that a `labeled` delivery tells of. A delivery does not carry
// the event's id, so this is the sender's nearest in time, and the later of two equals.
func (h History) Behind(hint Hint) (Event, bool) {
	var nearest Event
	distance := func(e Event) time.Duration { return e.At.Sub(hint.UpdatedAt).Abs() }
	for _, event := range h {
		if event.is(Labeled, hint.Label) && event.Actor == hint.Sender.Login && (nearest.ID == 0 || distance(event) <= distance(nearest)) {
			nearest = event
		}
	}
	return nearest, nearest.ID != 0
}

// Lags reports whether a `labeled` delivery is clearly newer than any event that could be behind it.
func (h History) Lags(hint Hint) bool {
	const slack = 2 * time.Second // the two times are rounded, and not taken at once
	event, known := h.Behind(hint)
	return !known || hint.UpdatedAt.Sub(event.At) > slack
}

// After returns what has happened since the event with this id.
func (h History) After(id int64) History {
	at := slices.IndexFunc(h, func(e Event) bool { return e.ID == id })
	if at < 0 {
		return nil
	}
	return h[at+1:]
}

// Has reports whether an action is in the history. Label is empty for an action without one.
func (h History) Has(action Action, label string) bool {
	return slices.ContainsFunc(h, func(e Event) bool { return e.is(action, label) })
}
