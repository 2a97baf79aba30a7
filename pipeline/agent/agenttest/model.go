// Package agenttest is a scripted model server, for driving the real Claude Code CLI on loopback.
package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Key is the made-up API key that Env gives the CLI.
const Key = "made-up-key-for-the-scripted-model"

// Reply is one answer of the model.
type Reply struct {
	tool  string
	input map[string]string
	text  string

	status    int
	errorType string
}

// Write has the agent write a file.
func Write(path, content string) Reply {
	return Reply{tool: "Write", input: map[string]string{"file_path": path, "content": content}}
}

// Bash has the agent run a command.
func Bash(command string) Reply {
	return Reply{tool: "Bash", input: map[string]string{"command": command}}
}

// Say ends the agent's turn.
func Say(text string) Reply { return Reply{text: text} }

// Fail answers with an API error.
func Fail(status int, errorType, message string) Reply {
	return Reply{status: status, errorType: errorType, text: message}
}

// Model gives its replies in order, one to each request.
type Model struct {
	// URL is the server's address.
	URL string

	t        testing.TB
	mu       sync.Mutex
	replies  []Reply
	requests []string
}

// Start serves the replies until the test ends.
func Start(t testing.TB, replies ...Reply) *Model {
	m := &Model{t: t, replies: replies}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", m.answer)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// Env points the CLI at the model.
func (m *Model) Env() []string {
	return []string{"ANTHROPIC_BASE_URL=" + m.URL, "ANTHROPIC_API_KEY=" + Key, "CLAUDE_CODE_MAX_RETRIES=0"}
}

// Requests returns the bodies received so far.
func (m *Model) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

type object = map[string]any

func (m *Model) answer(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a body that is cut short fails to parse below
	m.mu.Lock()
	defer m.mu.Unlock()
	turn := len(m.requests)
	m.requests = append(m.requests, string(body))

	var request struct{ Model string }
	reply := Fail(http.StatusBadRequest, "invalid_request_error", "the script has no reply for this request")
	if err := json.Unmarshal(body, &request); err != nil || turn >= len(m.replies) || r.Header.Get("X-Api-Key") != Key {
		m.t.Errorf("the model got an unexpected request, number %d (error: %v)", turn+1, err)
	} else {
		reply = m.replies[turn]
	}
	if reply.status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.status)
		fmt.Fprint(w, encoded(object{"type": "error", "error": object{"type": reply.errorType, "message": reply.text}}))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range reply.events(request.Model, turn) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encoded(event))
	}
}

func (r Reply) events(model string, turn int) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.text}, "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": fmt.Sprintf("toolu_%d", turn), "name": r.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encoded(r.input)}, "tool_use"
	}
	return []object{
		{"type": "message_start", "message": object{
			"id": fmt.Sprintf("msg_%d", turn), "type": "message", "role": "assistant", "model": model,
			"content": []object{}, "usage": object{"input_tokens": 1000, "output_tokens": 1},
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 50}},
		{"type": "message_stop"},
	}
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // only strings, numbers and maps of them
	return string(text)
}
