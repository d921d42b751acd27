package githubtest

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"
)

// Always is a Fault's Times for one that lasts until Heal.
const Always = -1

// A Fault is something that happens to the requests that it matches.
type Fault struct {
	// Method and Path choose the requests: by the whole method, and by any part
	// of the path. Empty matches all.
	Method, Path string
	// Skip lets that many of them pass first.
	Skip int
	// Times is how many of them it then hits. Zero means one.
	Times int

	// Status, if set, is the reply, with Message and Header.
	Status  int
	Message string
	Header  http.Header
	// Drop closes the connection with no reply. net/http repeats such a GET by itself.
	Drop bool
	// Hang gives no reply until the client goes away.
	Hang bool
	// Do, if set, is called, and may act on the server: somebody who is quicker.
	Do func()
	// After has the request take effect before any of the above.
	After bool
}

// SecondaryLimit is a refusal with that status, 403 or 429, and a Retry-After
// header unless retryAfter is zero.
func SecondaryLimit(status int, retryAfter time.Duration) Fault {
	fault := Fault{Status: status, Message: "You have exceeded a secondary rate limit.", Header: http.Header{}}
	if retryAfter > 0 {
		fault.Header.Set("Retry-After", strconv.Itoa(int(retryAfter.Seconds())))
	}
	return fault
}

// PrimaryLimit is a refusal with that status, 403 or 429, which says that no
// request is left until reset.
func PrimaryLimit(status int, reset time.Time) Fault {
	return Fault{Status: status, Message: "API rate limit exceeded for installation.", Header: http.Header{
		"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {strconv.FormatInt(reset.Unix(), 10)},
	}}
}

// Inject adds faults. Of those that are due, a request meets the first.
func (s *Server) Inject(faults ...Fault) {
	defer s.lock()()
	for _, fault := range faults {
		fault.Times = cmp.Or(fault.Times, 1)
		s.faults = append(s.faults, &fault)
	}
}

// KillAt fails every request from the nth on, counted from now and from 1,
// until Heal. To GitHub that is a process which was killed before its nth request.
func (s *Server) KillAt(n int) {
	s.Inject(Fault{Skip: n - 1, Times: Always, Status: http.StatusServiceUnavailable})
}

// Heal removes all faults.
func (s *Server) Heal() {
	defer s.lock()()
	s.faults = nil
}

// SetDelay has each request wait, in real time, before and after it takes
// effect. delay is called for one request at a time, and must not call the server.
func (s *Server) SetDelay(delay func(Request) (before, after time.Duration)) {
	defer s.lock()()
	s.delay = delay
}

// serve takes a request through the log, the delays and the faults to the routes.
func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	index, fault, before, after := s.arrive(r, string(body))
	time.Sleep(before)
	if fault.Do != nil && !fault.After {
		fault.Do()
	}
	result := httptest.NewRecorder()
	if fails := fault.Status != 0 || fault.Drop || fault.Hang; fault.After || !fails {
		s.routes.ServeHTTP(result, r)
	}
	if fault.Do != nil && fault.After {
		fault.Do()
	}
	time.Sleep(after)

	if fault.Hang {
		select {
		case <-r.Context().Done():
		case <-s.stopped:
		}
	}
	if fault.Hang || fault.Drop {
		panic(http.ErrAbortHandler) // net/http's way to close a connection
	}
	if fault.Status != 0 {
		result = httptest.NewRecorder()
		fault.reply().write(result)
	}
	s.mu.Lock()
	s.requests[index].Status = result.Code
	w.Header().Set("Date", s.now.Format(http.TimeFormat))
	s.mu.Unlock()
	maps.Copy(w.Header(), result.Header())
	w.WriteHeader(result.Code)
	_, _ = result.Body.WriteTo(w) // the client may have gone
}

func (f Fault) reply() reply {
	r := refuse(f.Status, cmp.Or(f.Message, http.StatusText(f.Status)))
	r.header = f.Header
	return r
}

// arrive logs a request and decides what happens to it.
func (s *Server) arrive(r *http.Request, body string) (index int, fault Fault, before, after time.Duration) {
	defer s.lock()()
	request := Request{
		Method: r.Method, Query: r.URL.Query(), Body: body, Token: tokenOf(r), At: s.now,
		Path: strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/api/v3"), "/api"),
	}
	s.requests = append(s.requests, request)
	if s.delay != nil {
		before, after = s.delay(request)
	}
	var due *Fault
	for _, f := range s.faults {
		switch {
		case f.Times == 0, f.Method != "" && f.Method != r.Method, !strings.Contains(request.Path, f.Path):
		case f.Skip > 0:
			f.Skip--
		case due == nil:
			due = f
			f.Times--
		}
	}
	if due == nil {
		due = s.rateLimit(request)
	}
	return len(s.requests) - 1, *due, before, after
}

// served is a request that counts towards the rate limits.
type served struct {
	at    time.Time
	write bool
}

// rateLimit counts a request, or returns the limit that it meets.
func (s *Server) rateLimit(request Request) *Fault {
	if !s.options.rateLimits {
		return &Fault{}
	}
	for len(s.served) > 0 && s.now.Sub(s.served[0].at) >= time.Hour {
		s.served = s.served[1:]
	}
	var hourWrites, minuteWrites int
	for _, earlier := range s.served {
		if earlier.write {
			hourWrites++
		}
		if earlier.write && s.now.Sub(earlier.at) < time.Minute {
			minuteWrites++
		}
	}
	switch {
	case len(s.served) >= 1000:
		return new(PrimaryLimit(http.StatusForbidden, s.served[0].at.Add(time.Hour)))
	case request.IsWrite() && (minuteWrites >= 80 || hourWrites >= 500):
		return new(SecondaryLimit(http.StatusForbidden, time.Minute))
	}
	s.served = append(s.served, served{s.now, request.IsWrite()})
	return &Fault{}
}

func tokenOf(r *http.Request) string {
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token
}
