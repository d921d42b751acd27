package github

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	// MaxAttempts is how often one operation is tried.
	MaxAttempts = 5
	// MaxWait is how long one operation waits between its attempts, in all.
	// A runner's minutes are paid for, and the next run catches up.
	MaxWait = 5 * time.Minute
	// OptionalTimeout bounds a request that a plan can do without.
	OptionalTimeout = 6 * time.Second

	firstOutageWait = 250 * time.Millisecond
	firstLimitWait  = time.Minute // GitHub asks for this where it names no time
	writeInterval   = time.Second // and for this between bulk writes
)

// retry calls attempt until it succeeds, fails for good or has used up
// MaxAttempts or MaxWait.
func retry[T any](ctx context.Context, c *Client, op operation, attempt func() (T, error)) (T, error) {
	var (
		none    T
		waited  time.Duration
		outages = backoff.ExponentialBackOff{InitialInterval: firstOutageWait, Multiplier: 3, RandomizationFactor: 0.25, MaxInterval: MaxWait}
		limits  = backoff.ExponentialBackOff{InitialInterval: firstLimitWait, Multiplier: 2, MaxInterval: MaxWait}
	)
	for attempts := 1; ; attempts++ {
		result, err := attempt()
		if err == nil {
			return result, nil
		}
		limited := refused(err).isLimit()
		if _, final := errors.AsType[*failure](err); final || ctx.Err() != nil || (!limited && !isOutage(err)) {
			return none, c.explain(op, err, "")
		}
		wait, named := refused(err).namedWait()
		switch {
		case !named && limited:
			wait = limits.NextBackOff()
		case !named:
			wait = outages.NextBackOff()
		}
		if waited += wait; attempts == MaxAttempts || waited > MaxWait {
			return none, c.explain(op, err, c.givingUp(limited, attempts, wait))
		}
		if err := c.sleep(ctx, wait); err != nil {
			return none, c.explain(op, err, "")
		}
	}
}

// tryOnce makes a request that a plan can do without: one short attempt, and no waiting.
func tryOnce[T any](ctx context.Context, c *Client, op operation, attempt func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, OptionalTimeout)
	defer cancel()
	result, err := attempt(ctx)
	if err == nil {
		return result, nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = timeout{err}
	}
	var none T
	return none, c.explain(op, err, "")
}

func (c *Client) givingUp(limited bool, attempts int, wait time.Duration) string {
	if !limited {
		return fmt.Sprintf("Baton gave up at attempt %d: check that %s is up and can be reached, then run it again", attempts, c.api.BaseURL.Host)
	}
	text := fmt.Sprintf("This is a rate limit, and Baton waits for one %d times and %.0f minutes at most: run it again in %s",
		MaxAttempts-1, MaxWait.Minutes(), wait.Round(time.Second))
	if c.anonymous {
		text += ", or set GITHUB_TOKEN for a higher limit"
	}
	return text
}

// isOutage reports whether err is a 5xx, a time-out or a broken connection.
// Another attempt may succeed, and the failed one may have taken effect.
func isOutage(err error) bool {
	if status := refused(err).status; status != 0 {
		return status == http.StatusRequestTimeout || (status >= http.StatusInternalServerError && status != http.StatusNotImplemented)
	}
	_, network := errors.AsType[*url.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return network && !untrusted && !errors.Is(err, errUnusable)
}

// namedWait returns how long the reply says to wait. A point in time is
// measured by the server's clock, since a runner's may be off.
func (r *refusal) namedWait() (time.Duration, bool) {
	now := r.serverTime()
	after := r.header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if at, err := http.ParseTime(after); err == nil {
		return max(at.Sub(now), 0), true
	}
	reset, err := strconv.ParseUint(r.header.Get("X-Ratelimit-Reset"), 10, 33)
	if err != nil || r.header.Get("X-Ratelimit-Remaining") != "0" {
		return 0, false
	}
	return max(time.Unix(int64(reset), 0).Sub(now), 0) + time.Second, true // the reset is rounded down
}

// serverTime returns when the server replied, or the time here if it did not say.
func (r *refusal) serverTime() time.Time {
	if now, err := http.ParseTime(r.header.Get("Date")); err == nil {
		return now
	}
	return time.Now()
}

// createOnce retries a POST that must not take effect twice. Once an attempt
// may have taken effect, it looks for the result before each further one.
func createOnce[T any](ctx context.Context, c *Client, op operation, post func() (T, error), find func() (T, bool, error)) (T, error) {
	mayExist := false
	return retry(ctx, c, op, func() (T, error) {
		if mayExist {
			if made, found, err := find(); found || err != nil {
				return made, err
			}
		}
		made, err := post()
		mayExist = mayExist || isOutage(err)
		return made, err
	})
}

// Pace waits for as long as GitHub asks between the writes of a series.
func (c *Client) Pace(ctx context.Context) error { return c.sleep(ctx, writeInterval) }

// Sleep waits in real time, or until the context ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
