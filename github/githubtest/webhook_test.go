package githubtest_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"

	"nextact/github/githubtest"
)

// receive starts a receiver that answers with status. The function it returns
// waits for all deliveries and sums up those that arrived since its last call.
func (w *world) receive(status int) func() []string {
	arrived := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		body, err := github.ValidatePayload(r, []byte(w.WebhookSecret))
		if err != nil {
			w.t.Errorf("checking a webhook: %v", err)
		}
		arrived <- w.summarize(github.WebHookType(r), body)
		rw.WriteHeader(status)
	}))
	w.t.Cleanup(receiver.Close)
	w.SendWebhooksTo(receiver.URL)
	return func() (summaries []string) {
		w.settle()
		for len(arrived) > 0 {
			summaries = append(summaries, <-arrived)
		}
		return summaries
	}
}

func (w *world) settle() {
	check(w.Wait(w.ctx, func() bool {
		return !slices.ContainsFunc(w.Deliveries(), func(d githubtest.Delivery) bool { return !d.Done })
	}))
}

func (w *world) summarize(kind string, body []byte) string {
	parsed, err := github.ParseWebHook(kind, body)
	event, is := parsed.(interface {
		GetAction() string
		GetSender() *github.User
		GetInstallation() *github.Installation
	})
	if err != nil || !is || event.GetInstallation().GetID() != w.InstallationID {
		w.t.Errorf("unusable %s webhook (%v): %s", kind, err, body)
		return ""
	}
	summary := kind + " " + event.GetAction() + " by " + event.GetSender().GetLogin()
	if e, is := parsed.(*github.IssuesEvent); is {
		summary += " " + e.GetLabel().GetName()
	}
	return strings.Join(strings.Fields(summary), " ")
}

func TestWebhooksArriveSignedAndInOrder(t *testing.T) {
	w := newWorld(t)
	received := w.receive(http.StatusAccepted)

	issue := w.repo.OpenIssue("maya", "Crash", "", "bug", "agent")
	ok(w.comment("working"))
	issue.Unlabel("max", "BUG")
	issue.Edit("maya", "Crash", "more")
	must(w.repo.Push("fix", map[string]string{"a": "a"}))
	ok(w.openPull("fix", false))
	w.repo.Rename("acme/gadgets")
	w.Suspend()
	issue.Close("max")

	equal(t, "webhooks", received(), []string{
		"issues opened by maya",
		"issues labeled by maya bug",
		"issues labeled by maya agent",
		"issue_comment created by nextact[bot]",
		"issues unlabeled by max bug",
		"issues edited by maya",
		"push by maintainer",
		"pull_request opened by nextact[bot]",
		"repository renamed by maintainer",
		"installation suspend by maintainer",
	})
}

func TestHeldDeliveries(t *testing.T) {
	const opened, closed = "issues opened by maya", "issues closed by maya"
	for _, tc := range []struct {
		name  string
		order githubtest.Order
		want  []string
	}{
		{"in order", githubtest.InOrder, []string{opened, closed}},
		{"reversed", githubtest.Reversed, []string{closed, opened}},
		{"dropped", githubtest.Dropped, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w := newWorld(t)
			received := w.receive(http.StatusOK)
			w.HoldDeliveries()
			issue := w.repo.OpenIssue("maya", "Crash", "")
			issue.Close("maya")
			w.ReleaseDeliveries(tc.order)
			equal(t, "released", received(), tc.want)
			issue.Reopen("maya")
			equal(t, "afterwards", received(), []string{"issues reopened by maya"})
		})
	}
}

func TestFailedDeliveryIsRepeatedOnlyOnRequest(t *testing.T) {
	w := newWorld(t)
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	w.SendWebhooksTo(hangsUp.URL)
	w.repo.OpenIssue("maya", "Crash", "")
	w.settle()
	first := w.Deliveries()[0]
	equal(t, "status without an answer", first.Status, 0)

	received := w.receive(http.StatusInternalServerError)
	w.Redeliver(first.GUID)
	equal(t, "webhooks", received(), []string{"issues opened by maya"})
	second := first
	second.Status = http.StatusInternalServerError
	equal(t, "deliveries", w.Deliveries(), []githubtest.Delivery{first, second})
}
