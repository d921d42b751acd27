package ci

import (
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/runner/runnertest"
)

// BenchmarkEventToComment times "baton action" on a new issue, with no checkout.
// Its budget is twice the time of "baton version", plus that of its requests,
// which is measured by making them again. Each figure is a median.
func BenchmarkEventToComment(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "baton")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "..")
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	run(b, build)
	server := githubtest.New(b)

	var version, action, requests []time.Duration
	for b.Loop() {
		event := server.OpenIssue(githubtest.Outsider, "Limit the rate of requests", request)
		command := exec.Command(binary, "action")
		command.Env = runnertest.New(b, event.Name, event.Payload, server.Env()).Environ()
		earlier := len(server.Requests())

		version = append(version, timed(func() { run(b, exec.Command(binary, "version")) }))
		action = append(action, timed(func() { run(b, command) }))
		if len(server.Comments(event.Number)) != 1 {
			b.Fatal("there is no plan comment")
		}
		made := server.Requests()[earlier:]
		requests = append(requests, timed(func() { replay(b, server.URL, made) }))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMs(action), "action-ms")
	b.ReportMetric(medianMs(version), "version-ms")
	b.ReportMetric(medianMs(requests), "requests-ms")
	b.ReportMetric(2*medianMs(version)+medianMs(requests), "budget-ms")
}

// replay makes the requests on a new connection, as a new process does.
func replay(b *testing.B, address string, requests []githubtest.Request) {
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()
	for _, r := range requests {
		again, err := http.NewRequest(r.Method, address+r.Path+"?"+r.Query.Encode(), strings.NewReader(r.Body))
		if err != nil {
			b.Fatal(err)
		}
		again.Header.Set("Authorization", "Bearer "+r.Token)
		reply, err := client.Do(again)
		if err == nil {
			_, err = io.Copy(io.Discard, reply.Body)
			reply.Body.Close()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func timed(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}

func medianMs(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
