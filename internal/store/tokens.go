package store

import (
	"os"

	"github.com/baton-action/baton/internal/transcript"
)

// CountTokens brings the tokens of the tasks and of the whole run up to date. A transcript
// is still being written when its thread stops, so it is read again if it has grown.
func (s *State) CountTokens() {
	if usage, err := transcript.Read(s.Agent.Transcript); err == nil {
		s.Agent.Tokens = max(s.Agent.Tokens, usage.Spent)
	}
	s.Report.Tokens = s.Agent.Tokens
	for i := range s.Agent.Subagents {
		sub := &s.Agent.Subagents[i]
		if info, err := os.Stat(sub.Transcript); err == nil && info.Size() != sub.TranscriptBytes {
			if usage, err := transcript.Read(sub.Transcript); err == nil {
				sub.TranscriptBytes = info.Size()
				s.RaiseTokens(sub, usage.Spent)
			}
		}
		s.Report.Tokens += sub.Tokens
	}
}

// RaiseTokens raises the subagent's token count to the given one, and its task's by as much.
func (s *State) RaiseTokens(sub *Subagent, tokens int) {
	if tokens > sub.Tokens {
		s.Plan.AddCost(sub.Task, tokens-sub.Tokens, 0)
		sub.Tokens = tokens
	}
}
