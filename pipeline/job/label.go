package job

import "strings"

// RunningLabel marks an issue whose run has not ended.
const RunningLabel = "nextact:running"

var endingLabels = map[Actor]string{
	Reviewer:   "nextact:needs-review",
	Author:     "nextact:needs-author",
	Maintainer: "nextact:needs-maintainer",
	Admin:      "nextact:needs-admin",
	Nobody:     "nextact:cancelled",
}

// Label is the state label of an issue whose run ended so.
func (o Outcome) Label() string { return endingLabels[o.Actor()] }

// IsStateLabel reports whether name is one of the labels that nextact sets.
func IsStateLabel(name string) bool {
	for _, label := range endingLabels {
		if strings.EqualFold(name, label) {
			return true
		}
	}
	return strings.EqualFold(name, RunningLabel)
}
