package criteria_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"nextact/internal/need"
	"nextact/pipeline/criteria"
)

// The cases are model-labelled.
func TestCorpus(t *testing.T) {
	corpusDir := need.Shared(t, "corpus/issues")
	labels, err := os.ReadFile(filepath.Join(corpusDir, "labels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for row := range bytes.Lines(labels) {
		var label struct {
			ID, Kind string
			Ready    bool
			Criteria *int
			Template *string
		}
		if err := json.Unmarshal(row, &label); err != nil {
			t.Fatal(err)
		}
		if label.Template != nil {
			continue
		}
		t.Run(label.ID+" "+label.Kind, func(t *testing.T) {
			body, err := os.ReadFile(filepath.Join(corpusDir, label.ID+".md"))
			if err != nil {
				t.Fatal(err)
			}
			got := criteria.Read(string(body), nil)
			if ready := len(got.Criteria) > 0; ready != label.Ready {
				t.Errorf("Read = %q, want ready: %v", got, label.Ready)
			} else if label.Criteria != nil && len(got.Criteria) != *label.Criteria {
				t.Errorf("Read = %q, want %d criteria", got, *label.Criteria)
			}
		})
	}
}
