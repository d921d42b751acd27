package action

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github/githubtest"
)

// A story is a random life of an issue, with what its plan must then hold.
type story struct {
	*world
	// asks are the subjects in the issue's body, and unused those still to come.
	asks, unused []string
	verb         string
	// late holds the events whose runs were dropped, to be delivered at any time.
	late []githubtest.Event
	// ids holds the id that each subject was first seen with, done those that a
	// writer has closed, and added how many tasks writers have added.
	ids   map[string]string
	done  map[string]bool
	added int
}

func (s *story) body() string {
	body := "## Tasks\n\n"
	for _, ask := range s.asks {
		body += "- [ ] " + s.verb + " the " + ask + "\n"
	}
	return body
}

// deliver runs the event's job, drops it, or has it fail somewhere.
func (s *story) deliver(t *rapid.T, e githubtest.Event) {
	switch rapid.SampledFrom([]string{"run", "run", "drop", "kill", "flaky"}).Draw(t, "delivery") {
	case "drop":
	case "kill":
		s.KillAt(rapid.IntRange(1, 8).Draw(t, "at"))
		s.try(e)
	case "flaky":
		s.Inject(githubtest.Fault{Skip: rapid.IntRange(0, 7).Draw(t, "skip"), Status: http.StatusBadGateway, After: true})
		fallthrough
	default:
		if done := s.try(e); done.err != nil {
			t.Fatalf("a job failed: %v", done.err)
		}
	}
	s.Heal()
	s.late = append(s.late, e)
}

// visibleAsk picks a line of the comment whose ask is still in the issue.
func (s *story) visibleAsk(t *rapid.T) (comment.Line, string) {
	ask := rapid.SampledFrom(s.asks).Draw(t, "ask")
	for _, line := range comment.Lines(s.comment(1).Body) {
		if strings.HasSuffix(line.Title, ask) {
			return line, ask
		}
	}
	t.Skip("the ask is not planned yet")
	return comment.Line{}, ""
}

func (s *story) acts() map[string]func(*rapid.T) {
	edit := func(t *rapid.T) { s.deliver(t, s.EditBody(outsider, 1, s.body())) }
	return map[string]func(*rapid.T){
		"ask for more": func(t *rapid.T) {
			if len(s.unused) == 0 {
				t.Skip("out of subjects")
			}
			s.asks, s.unused = append(s.asks, s.unused[0]), s.unused[1:]
			edit(t)
		},
		"ask for less": func(t *rapid.T) {
			if len(s.asks) < 3 {
				t.Skip("too few asks")
			}
			s.asks = s.asks[1:]
			edit(t)
		},
		"reword and reorder": func(t *rapid.T) {
			s.verb = rapid.SampledFrom([]string{"Add", "Implement", "Build"}).Draw(t, "verb")
			s.asks = rapid.Permutation(s.asks).Draw(t, "order")
			edit(t)
		},
		"tick": func(t *rapid.T) {
			if line, ask := s.visibleAsk(t); !line.Ticked {
				s.done[ask] = true
				s.deliver(t, s.Tick(maintainer, s.comment(1).ID, "**"+line.ID+"**"))
			}
		},
		"done": func(t *rapid.T) {
			line, ask := s.visibleAsk(t)
			s.done[ask] = true
			s.deliver(t, s.Comment(maintainer, 1, "/baton done "+line.ID))
		},
		"add": func(t *rapid.T) {
			s.added++
			s.deliver(t, s.Comment(maintainer, 1, fmt.Sprint("/baton add Extra ", s.added)))
		},
		"meddle": func(t *rapid.T) {
			line, _ := s.visibleAsk(t)
			s.deliver(t, s.Comment(outsider, 1, "/baton done "+line.ID))
		},
		"deliver late": func(t *rapid.T) { s.deliver(t, rapid.SampledFrom(s.late).Draw(t, "event")) },
		"":             s.idsHold,
	}
}

func subjectOf(title string) string {
	_, subject, _ := strings.Cut(title, " the ")
	return subject
}

// idsHold checks that no task changes its id, and that no id passes to another.
func (s *story) idsHold(t *rapid.T) {
	for _, task := range s.plan().Tasks {
		name := subjectOf(task.Title)
		if name == "" {
			name = task.Title
		}
		for other, id := range s.ids {
			if (other == name) != (id == task.ID) {
				t.Fatalf("%s is %q, but %s was %q", task.ID, name, id, other)
			}
		}
		s.ids[name] = task.ID
	}
}

func TestNothingIsLostOverRandomSequences(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := &story{
			world: newWorld(t), verb: "Add", ids: map[string]string{}, done: map[string]bool{},
			asks:   []string{"CSV writer", "download button", "mail scheduler"},
			unused: []string{"audit trail", "dark theme", "search index", "retry queue", "colour picker", "PDF preview"},
		}
		s.late = append(s.late, s.OpenIssue(outsider, exportTitle, s.body()))
		s.run(s.late[0])
		rt.Repeat(s.acts())
		s.say("/baton help")
		s.idsHold(rt)

		extras, planned := 0, map[string]bool{}
		for _, task := range s.plan().Tasks {
			ask := subjectOf(task.Title)
			planned[ask] = true
			switch current := slices.Contains(s.asks, ask); {
			case ask == "":
				extras++
			case task.Status.Closed() != s.done[ask], !current && !s.done[ask], current && !strings.HasPrefix(task.Title, s.verb):
				rt.Fatalf("%s %q is %s, with the asks %q and these done: %v", task.ID, task.Title, task.Status, s.asks, s.done)
			}
		}
		for ask := range s.ids {
			if (s.done[ask] || slices.Contains(s.asks, ask)) && !planned[ask] {
				rt.Fatalf("%q is gone from the plan", ask)
			}
		}
		if extras != s.added || slices.ContainsFunc(s.asks, func(ask string) bool { return !planned[ask] }) {
			rt.Fatalf("the plan has %d of %d added tasks, and %v of the asks %q", extras, s.added, planned, s.asks)
		}
	})
}
