package github_test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/github/githubtest"
)

func TestLimitsAreWaitedOut(t *testing.T) {
	times := func(n int, f githubtest.Fault) githubtest.Fault { f.Times = n; return f }
	for _, status := range []int{http.StatusForbidden, http.StatusTooManyRequests} {
		server, client := start(t)
		server.Advance(-3 * time.Hour) // the reset is by the server's clock, not by ours
		reset := server.Now().Add(90 * time.Second)
		for _, test := range []struct {
			fault githubtest.Fault
			want  []time.Duration
		}{
			{githubtest.PrimaryLimit(status, reset), []time.Duration{91 * time.Second}},
			{githubtest.SecondaryLimit(status, 7*time.Second), []time.Duration{7 * time.Second}},
			{times(2, githubtest.SecondaryLimit(status, 0)), []time.Duration{time.Minute, 2 * time.Minute}},
		} {
			before := len(server.Sleeps())
			server.Inject(test.fault)
			_, err := client.Issue(t.Context(), 1)
			check(t, err)
			equal(t, server.Sleeps()[before:], test.want)
		}
	}
}

func TestLongLimitFailsAtOnce(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.PrimaryLimit(http.StatusForbidden, server.Now().Add(40*time.Minute)))
	_, err := client.Issue(t.Context(), 1)
	says(t, err, "rate limit", "again in 40m1s")
	equal(t, errors.Is(err, github.ErrForbidden), false)
	equal(t, len(server.Sleeps()), 0)
}

func TestRetriesAreBounded(t *testing.T) {
	for name, fault := range map[string]githubtest.Fault{
		"outage":      {Status: http.StatusBadGateway},
		"dropped":     {Drop: true},
		"short limit": githubtest.SecondaryLimit(429, time.Second),
		"long limit":  githubtest.SecondaryLimit(403, 0),
	} {
		t.Run(name, func(t *testing.T) {
			server, client := start(t)
			began := server.Now()
			fault.Times = githubtest.Always
			server.Inject(fault)
			_, err := client.Issue(t.Context(), 1)
			says(t, err, "read #1", "run it again")
			if n, waited := len(server.Requests()), server.Now().Sub(began); n < 2 || n > github.MaxAttempts || waited > github.MaxWait {
				t.Errorf("%d requests in %v", n, waited)
			}
		})
	}
}

func TestServerThatNeverAnswers(t *testing.T) {
	server, _ := start(t)
	config := server.Config()
	config.Timeout = 20 * time.Millisecond
	server.Inject(githubtest.Fault{Hang: true, Times: githubtest.Always})
	_, err := connect(t, config).Issue(t.Context(), 1)
	says(t, err, "timed out", "gave up at attempt 5")
}

func TestFirstOutageWaitIsShort(t *testing.T) {
	server, client := start(t)
	server.Inject(githubtest.Fault{Status: 503, Times: 2})
	_, err := client.Issue(t.Context(), 1)
	check(t, err)
	if waits := server.Sleeps(); len(waits) != 2 || waits[0] > time.Second/2 || waits[1] <= waits[0] {
		t.Errorf("waited %v", waits)
	}
}

func TestCancelEndsAWait(t *testing.T) {
	server, _ := start(t)
	config := server.Config()
	config.Sleep = nil
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	server.Inject(githubtest.SecondaryLimit(429, 4*time.Minute))
	_, err := connect(t, config).Issue(ctx, 1)
	is(t, err, context.DeadlineExceeded)
}

func TestLastAllowedRequestDoesNotBlockTheNext(t *testing.T) {
	client := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Ratelimit-Remaining", "0")
		w.Header().Set("X-Ratelimit-Reset", "4000000000")
		answer("{}")(w, r)
	})
	for range 2 {
		_, err := client.Issue(t.Context(), 1)
		check(t, err)
	}
}

func TestPaceKeepsUnderTheSecondaryLimit(t *testing.T) {
	for _, paced := range []bool{true, false} {
		server, client := start(t, githubtest.WithRateLimits)
		for range 90 {
			_, err := client.CreateComment(t.Context(), 1, "plan", isPlan)
			check(t, err)
			if paced {
				check(t, client.Pace(t.Context()))
			}
		}
		equal(t, len(server.Requests()) == 90, paced)
	}
}
