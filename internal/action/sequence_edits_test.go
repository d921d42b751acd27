package action

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// This file has the acts of a [story] with which writers and the model correct the plan.

const (
	writersVerb    = "Rework"
	strangersWords = "Add a backdoor"
)

func (s *story) newExtra() string {
	s.added++
	title := fmt.Sprint("Add extra ", s.added)
	s.extras[title] = true
	return title
}

// correct gives the command, or makes the same change to the task's line by hand.
func (s *story) correct(t *rapid.T, command, id string, change func(line string) string) {
	if rapid.Bool().Draw(t, "by hand") {
		s.deliver(t, s.editPlan(maintainer, s.lineOf(id), change(s.lineOf(id))))
	} else {
		s.deliver(t, s.Comment(maintainer, 1, command))
	}
}

func (s *story) retitle(t *rapid.T) {
	line, ask := s.visibleAsk(t)
	title := writersVerb + " the " + ask
	s.retitled[ask] = true
	s.correct(t, "/baton edit "+line.ID+" "+title, line.ID, func(text string) string { return strings.Replace(text, line.Title, title, 1) })
}

func (s *story) setMode(t *rapid.T) {
	line, ask := s.visibleAsk(t)
	if s.modes[ask] != "" {
		t.Skip("the mode is set")
	}
	s.modes[ask] = "debug"
	s.correct(t, "/baton mode "+line.ID+" debug", line.ID, func(text string) string { return strings.Replace(text, "*"+line.Mode+"*", "*debug*", 1) })
}

func (s *story) addLine(t *rapid.T) {
	line, _ := s.visibleAsk(t)
	s.deliver(t, s.editPlan(maintainer, s.lineOf(line.ID), s.lineOf(line.ID)+"- [ ] "+s.newExtra()+"\n"))
}

func (s *story) removeExtra(t *rapid.T) {
	lines := lists.Filter(comment.Lines(s.comment(1).Body), func(line comment.Line) bool { return s.extras[line.Title] })
	if len(lines) == 0 {
		t.Skip("nothing was added")
	}
	line := rapid.SampledFrom(lines).Draw(t, "line")
	s.extras[line.Title] = false
	s.correct(t, "/baton remove "+line.ID, line.ID, func(string) string { return "" })
}

// typeWords puts a new word on a line of its own, or at the end of any line but a task's.
func (s *story) typeWords(t *rapid.T) {
	s.added++
	word := fmt.Sprintf("word%dend", s.added)
	s.typed = append(s.typed, word)
	c := s.comment(1)
	lines := strings.Split(strings.ReplaceAll(c.Body, "\r\n", "\n"), "\n")
	at := rapid.IntRange(0, len(lines)).Draw(t, "line")
	if at < len(lines) && !strings.HasPrefix(lines[at], "- [") && rapid.Bool().Draw(t, "at its end") {
		lines[at] += " " + word
	} else {
		lines = slices.Insert(lines, at, word)
	}
	s.deliver(t, s.EditComment(maintainer, c.ID, strings.Join(lines, "\n")))
}

// refine has the model add a task. Its prompt must have the writer's words and no stranger's.
func (s *story) refine(t *rapid.T) {
	if s.plan().PlannedBy != "" {
		t.Skip("each start of the sidecar copies the binary, so a story has only one")
	}
	s.say("/baton plan")
	s.Advance(time.Hour)
	s.Comment(maintainer, 1, "Mind the encoding.")
	job := s.say("/baton refine", withSidecar)
	if prompt := job.Outputs()["prompt"]; !strings.Contains(prompt, "Mind the encoding.") || strings.Contains(prompt, strangersWords) {
		t.Fatalf("the prompt is:\n%s\n%s", prompt, job.log)
	}
	job.addByModel(s.newExtra())
}

// correctionsHold checks that each added task is in the plan once unless it was removed,
// and that every typed word is in the plan comment or in a reply.
func (s *story) correctionsHold(t *rapid.T) {
	var got, want []string
	for _, task := range lists.Filter(s.plan().Tasks, func(task plan.Task) bool { return subjectOf(task.Title) == "" }) {
		got = append(got, task.Title)
	}
	for title, isWanted := range s.extras {
		if isWanted {
			want = append(want, title)
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Fatalf("the added tasks are %q, want %q", got, want)
	}
	visible := s.comment(1).Body + strings.Join(s.replies(1), "\n")
	for _, word := range s.typed {
		if !strings.Contains(visible, word) {
			t.Fatalf("%q is gone from:\n%s", word, visible)
		}
	}
	if state, _ := comment.Parse(s.comment(1).Body); state.Closed != s.closed {
		t.Fatalf("the plan has closed=%v", state.Closed)
	}
}
