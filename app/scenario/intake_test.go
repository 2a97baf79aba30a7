package scenario

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"nextact/github"
	"nextact/github/githubtest"
	"nextact/internal/need"
	"nextact/storage/cluster"
)

func signature(secret string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return fmt.Sprintf("sha256=%x", mac.Sum(nil))
}

// post delivers a signed webhook, with any headers replaced, and returns the status and the answer.
func (s *story) post(event string, body []byte, headers map[string]string) string {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.URL+"/webhook", bytes.NewReader(body))
	s.must(err)
	request.Header.Set(github.EventHeader, event)
	request.Header.Set(github.DeliveryHeader, rand.Text())
	request.Header.Set(github.SignatureHeader, signature(s.GitHub.WebhookSecret, body))
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	return s.do(request)
}

func (s *story) do(request *http.Request) string {
	s.t.Helper()
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	return fmt.Sprintf("%d %s", response.StatusCode, answer)
}

func (s *story) get(path string) string {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, s.URL+path, nil)
	s.must(err)
	return s.do(request)
}

const labelled = `{"action":"labeled","label":{"name":"nextact"},"issue":{"number":1},"repository":{"id":9,"full_name":"a/b"},"installation":{"id":9}}`

func TestABadDeliveryIsToldItsFaultAndCanBeSentAgain(t *testing.T) {
	s := newStory(t)
	body, sameID := []byte(labelled), map[string]string{github.DeliveryHeader: "same"}
	for want, answer := range map[string]string{
		"401 the signature does not match": s.post("issues", body, map[string]string{github.DeliveryHeader: "same", github.SignatureHeader: signature("other", body)}),
		"401 the signature is missing":     s.post("issues", body, map[string]string{github.SignatureHeader: ""}),
		"400 the body is not the JSON":     s.post("issues", body[:50], sameID),
		"400 the JSON names no issue":      s.post("issues", []byte(`{"action":"closed","installation":{"id":1}}`), sameID),
		"400 a delivery needs the headers": s.post("issues", body, map[string]string{github.DeliveryHeader: ""}),
		"413 the body is larger":           s.post("issues", make([]byte, github.MaxDeliveryBytes+1), map[string]string{"Expect": "100-continue"}),
		"200 ignored":                      s.post("a_future_event", []byte(`{"action":7,"pad":"`+strings.Repeat("x", github.MaxDeliveryBytes-30)+`"}`), nil),
	} {
		s.wantIn(answer, want)
	}
	s.wantSQL("SELECT count(*) FROM deliveries", "0")

	s.wantIn(s.post("issues", body, sameID), "202 stored")
	s.wantIn(s.post("issues", body, sameID), "200 already stored")
	s.wantSQL("SELECT count(*) FROM river_job WHERE kind = 'admit'", "1")
	s.wantIn(s.get("/healthz")+s.get("/readyz"), "200 ok\n200 ok\n")
}

func TestWithNoSecretNothingIsAccepted(t *testing.T) {
	s := newStory(t, "NEXTACT_GITHUB_WEBHOOK_SECRET=")
	for _, signed := range []string{"", signature("", []byte(labelled))} {
		s.wantIn(s.post("issues", []byte(labelled), map[string]string{github.SignatureHeader: signed}), "401 no webhook secret is set")
	}
}

func TestEveryRealPayloadIsAccepted(t *testing.T) {
	samples, err := filepath.Glob(filepath.Join(need.Shared(t, "reference/github/webhooks"), "*.json"))
	s := newStory(t)
	s.must(err)
	for _, sample := range samples {
		body, err := os.ReadFile(sample)
		s.must(err)
		event, _, _ := strings.Cut(filepath.Base(sample), ".")
		if answer := s.post(event, body, nil); answer[0] != '2' {
			t.Errorf("%s: %s", filepath.Base(sample), answer)
		}
	}
	// Their installations are not ours, which must not leave them in the queue for ever.
	s.settle()
	s.wantSQL("SELECT count(*) > 0 FROM deliveries", "true")
}

func TestAStoredDeliveryOutlivesAKilledServerAndItsPrivatePostgres(t *testing.T) {
	s := newStory(t, privateDatabase).withAgent(succeeds)
	s.GitHub.Fail(githubtest.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"3"}}})
	issue := s.issue("Say new", "")
	issue.Label(maintainer, "nextact")
	var err error
	s.database, err = cluster.Find(s.ctx, s.DataDir())
	s.must(err)
	s.awaitSQL("EXISTS (SELECT FROM river_job WHERE kind = 'admit' AND state <> 'running' AND metadata ? 'snoozes')")

	s.Server.Signal(syscall.SIGKILL)
	s.Server.Wait()
	s.must(s.StartServer(s.ctx))
	s.GitHub.Heal()
	s.wantEnding(issue, "`no_criteria`")

	// Postgres is started again when it is the one to go.
	s.database, err = cluster.Find(s.ctx, s.DataDir())
	s.must(err)
	pid, err := strconv.Atoi(s.sql("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)"))
	s.must(err)
	s.must(syscall.Kill(pid, syscall.SIGQUIT))
	s.await(s.Server, "restarting the private Postgres")
	for tick := time.Tick(20 * time.Millisecond); s.get("/readyz") != "200 ok\n"; {
		<-tick
	}
	s.wantIn(s.admin("runs"), "no_criteria")
}

func TestTheServerSpeaksTLSWithACertificate(t *testing.T) {
	donor := httptest.NewTLSServer(nil) // for its loopback certificate, and a client that trusts it
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := errors.Join(err, os.WriteFile(file, both, 0o600)); err != nil {
		t.Fatal(err)
	}
	s := newStory(t, "NEXTACT_TLS_CERT_FILE="+file, "NEXTACT_TLS_KEY_FILE="+file)
	response, err := donor.Client().Get(s.URL + "/healthz")
	s.must(err)
	defer response.Body.Close()
	if response.TLS == nil || response.StatusCode != http.StatusOK {
		t.Errorf("%s answered %s", s.URL, response.Status)
	}
}
