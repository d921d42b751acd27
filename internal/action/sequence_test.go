package action

import (
	"cmp"
	"fmt"
	"maps"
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
	// writer has closed, and added how many titles and words writers have made up.
	ids   map[string]string
	done  map[string]bool
	added int
	// retitled and modes hold what writers set, by subject.
	retitled map[string]bool
	modes    map[string]string
	// typed are the words that writers typed into the plan comment. extras are the titles of the tasks
	// that they added, by command, by hand or with a box in a comment, and whether each is still wanted.
	typed  []string
	extras map[string]bool
	closed bool
	// waitsFor holds the task that a writer had each task wait for, and reasons why writers skipped tasks, both by id.
	waitsFor, reasons map[string]string
	// hasRun is set once the agent has worked on the plan.
	hasRun bool
}

func (s *story) body() string {
	body := "## Tasks\n\n"
	for _, ask := range s.asks {
		body += "- [ ] " + s.verb + " the " + ask + "\n"
	}
	return body
}

// deliver runs the event's job, drops it, or has it fail somewhere. The job may be that of
// a second workflow, with other inputs.
func (s *story) deliver(t *rapid.T, e githubtest.Event) {
	try := func() *step { return s.try(e) }
	if rapid.Bool().Draw(t, "second workflow") {
		try = func() *step { return s.runIn("second", e, "max_subtasks=2") }
	}
	switch rapid.SampledFrom([]string{"run", "run", "drop", "kill", "flaky"}).Draw(t, "delivery") {
	case "drop":
	case "kill":
		s.KillAt(rapid.IntRange(1, 8).Draw(t, "at"))
		try()
	case "flaky":
		s.Inject(githubtest.Fault{Skip: rapid.IntRange(0, 7).Draw(t, "skip"), Status: http.StatusBadGateway, After: true})
		fallthrough
	default:
		if done := try(); done.err != nil || done.Outputs()["run_agent"] == "true" {
			t.Fatalf("a job failed or started the agent: %v", done.err)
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
			delete(s.reasons, line.ID)
			s.deliver(t, s.Comment(maintainer, 1, "/baton done "+line.ID))
		},
		"add": func(t *rapid.T) {
			form := rapid.SampledFrom([]string{"/baton add %s", "/baton: add\n- [ ] %s", "Also:\n\n- [ ] %s"}).Draw(t, "form")
			s.deliver(t, s.Comment(maintainer, 1, fmt.Sprintf(form, s.newExtra())))
		},
		"meddle": func(t *rapid.T) {
			line, _ := s.visibleAsk(t)
			text := "- [ ] " + strangersWords + "\n\n/baton done " + line.ID + "\n/baton run"
			s.deliver(t, s.Comment(passerBy, 1, text))
			form := rapid.SampledFrom([]string{"-----Original Message-----\n%s", "* * *\nFrom: Eve\n\n%s", "<details>\n\n%s\n\n</details>"}).Draw(t, "form")
			s.deliver(t, s.Comment(maintainer, 1, "No.\n\n"+fmt.Sprintf(form, text)))
		},
		"plan": func(t *rapid.T) { s.deliver(t, s.Comment(outsider, 1, "/baton plan")) },
		"close or reopen": func(t *rapid.T) {
			if s.closed = !s.closed; s.closed {
				s.deliver(t, s.Close(maintainer, 1, "completed"))
			} else {
				s.deliver(t, s.Reopen(maintainer, 1))
			}
		},
		"retitle": s.retitle, "set a mode": s.setMode, "add a line": s.addLine, "remove": s.removeExtra, "type": s.typeWords, "refine": s.refine,
		"skip": s.skip, "set an order": s.setOrder, "run": s.runAndAnswer,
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
			retitled: map[string]bool{}, modes: map[string]string{}, extras: map[string]bool{},
			waitsFor: map[string]string{}, reasons: map[string]string{},
			asks:   []string{"CSV writer", "download button", "mail scheduler"},
			unused: []string{"audit trail", "dark theme", "search index", "retry queue", "colour picker", "PDF preview"},
		}
		s.late = append(s.late, s.OpenIssue(outsider, exportTitle, s.body()))
		s.run(s.late[0])
		rt.Repeat(s.acts())
		s.say("/baton plan")
		s.idsHold(rt)
		s.asksHold(rt)
		s.correctionsHold(rt)
		s.commentIsTrue(rt)
	})
}

// asksHold checks that the plan has the issue's asks as they are now, and the work that is done.
func (s *story) asksHold(t *rapid.T) {
	planned := map[string]bool{}
	for _, task := range s.plan().Tasks {
		ask := subjectOf(task.Title)
		planned[ask] = true
		current, verb := slices.Contains(s.asks, ask), s.verb
		if s.retitled[ask] {
			verb = writersVerb
		} else if s.plan().PlannedBy != "" {
			verb = "" // The model's titles do not follow the issue's.
		}
		isEdited := s.retitled[ask] || s.modes[ask] != "" || s.waitsFor[task.ID] != ""
		isKept := s.done[ask] || isEdited || s.plan().PlannedBy != ""
		switch {
		case ask == "":
		case task.Status.Closed() != s.done[ask], !current && !isKept, current && !strings.HasPrefix(task.Title, verb), cmp.Or(s.modes[ask], task.Mode) != task.Mode:
			t.Fatalf("%s %q is %s in the mode %s, with the asks %q and these done: %v", task.ID, task.Title, task.Status, task.Mode, s.asks, s.done)
		}
	}
	for _, ask := range slices.Concat(s.asks, slices.Collect(maps.Keys(s.done)), slices.Collect(maps.Keys(s.retitled))) {
		if !planned[ask] {
			t.Fatalf("%q is not in the plan", ask)
		}
	}
}
