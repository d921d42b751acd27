package githubtest

import (
	"context"
	"slices"
	"time"
)

// Now returns the server's time, in whole seconds as GitHub reports it. It
// starts at the real time and moves only by Advance, Sleep and people's acts.
func (s *Server) Now() time.Time {
	defer s.lock()()
	return s.stamp()
}

func (s *Server) stamp() time.Time { return s.now.Truncate(time.Second) }

// Advance moves the clock.
func (s *Server) Advance(d time.Duration) {
	defer s.lock()()
	s.now = s.now.Add(d)
}

// SetTick sets how far the clock moves before each act of a person: a second
// at first. With zero, acts share a timestamp, as quick ones do on GitHub.
func (s *Server) SetTick(d time.Duration) {
	defer s.lock()()
	s.tick = d
}

// Sleep is for github.Config: it records the wait and moves the clock instead.
func (s *Server) Sleep(ctx context.Context, d time.Duration) error {
	defer s.lock()()
	s.sleeps = append(s.sleeps, d)
	s.now = s.now.Add(d)
	return ctx.Err()
}

// Sleeps returns the waits that Sleep has recorded.
func (s *Server) Sleeps() []time.Duration {
	defer s.lock()()
	return slices.Clone(s.sleeps)
}
