package redact

import (
	"slices"
	"strings"
	"testing"
)

func TestString(t *testing.T) {
	r := New("hunter2-hunter2", "hunter2-and-more", "true", "first line of key\nsecond line of key")
	for text, want := range map[string]string{
		"key=hunter2-hunter2.":                             "key=[redacted].",
		"hunter2-hunter2-and-more":                         "[redacted]",
		"hun\x1b[31mter2\x00-hunter2":                      "[redacted]",
		"short values stay: true":                          "short values stay: true",
		"> second line of key":                             "> [redacted]",
		"task-antenna-and-so-on":                           "task-antenna-and-so-on",
		"ghs_123_" + strings.Repeat("ey.J-_", 80) + " end": "[redacted] end",
		"sk-ant-" + strings.Repeat("a1", 20):               "[redacted]",
		"nxr_" + strings.Repeat("A", 26):                   "[redacted]",
	} {
		if got := r.String(text); got != want {
			t.Errorf("String(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWriterSeesASecretWhereverWritesAreCut(t *testing.T) {
	const secret = "hunter2-hunter2"
	r := New(secret)
	for name, tc := range map[string]struct {
		text  string
		sizes []int
	}{
		"short lines":          {"a " + secret + "\nb\r" + secret, []int{1, 2, 3, 7, 100}},
		"part of it coloured":  {"a hunter2\x1b[01;31m\x1b[K-hunter2\x1b[m\n", []int{1, 3, 100}},
		"one line without end": {strings.Repeat("x"+secret, 3*maxHeld/len(secret)), []int{1009, 32 << 10}},
	} {
		for _, size := range tc.sizes {
			var out strings.Builder
			w := r.Writer(&out)
			for piece := range slices.Chunk([]byte(tc.text), size) {
				if _, err := w.Write(piece); err != nil || len(w.held) > maxHeld {
					t.Fatalf("holds %d bytes; error %v", len(w.held), err)
				}
			}
			if err := w.Close(); err != nil || out.String() != strings.ReplaceAll(terminalCodes.ReplaceAllString(tc.text, ""), secret, Mask) {
				t.Errorf("%s in writes of %d bytes came out wrong; error %v", name, size, err)
			}
		}
	}
}

func TestKnowsOnlyValuesThatCannotBeChance(t *testing.T) {
	r := New("postgres", "a-long-made-up-value")
	if r.Knows([]byte(`import "postgres"`)) || !r.Knows([]byte(`key = "a-long-made-up-value"`)) {
		t.Error("a common word counts as a leak, or a long value does not")
	}
}
