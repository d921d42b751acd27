package action

import (
	"fmt"
	"maps"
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

// skip gives a reason, in one of the forms that people type.
func (s *story) skip(t *rapid.T) {
	line, ask := s.visibleAsk(t)
	if s.done[ask] {
		t.Skip("the task is closed")
	}
	s.added++
	s.done[ask], s.reasons[line.ID] = true, fmt.Sprintf("reason%dend", s.added)
	form := rapid.SampledFrom([]string{"/baton skip %s %s", "\u3000/baton: skip %[1]s–%[1]s\r\n%s", "\u00a0/baton skip %s、%s"}).Draw(t, "form")
	s.deliver(t, s.Comment(maintainer, 1, fmt.Sprintf(form, line.ID, s.reasons[line.ID])))
}

// setOrder has a task wait for one with a lower id, which rules out a cycle.
func (s *story) setOrder(t *rapid.T) {
	first, _ := s.visibleAsk(t)
	line, _ := s.visibleAsk(t)
	if plan.Number(first.ID) >= plan.Number(line.ID) {
		t.Skip("the ids are in the wrong order")
	}
	s.waitsFor[line.ID] = first.ID
	s.deliver(t, s.Comment(maintainer, 1, "/baton after "+line.ID+" "+first.ID))
}

// runAndAnswer has the agent block a task of a writer's on a question, and the writer answer it
// just after the author has commented.
func (s *story) runAndAnswer(t *rapid.T) {
	if s.hasRun {
		t.Skip("a story has only one run")
	}
	s.hasRun = true
	title := s.newExtra()
	s.say("/baton add " + title + "\n/baton plan")
	id := lists.Find(s.plan().Tasks, func(task plan.Task) bool { return task.Title == title }).ID
	s.Advance(time.Hour)
	s.say("/baton run "+id, withSidecar).agent(func(p *plan.Plan) {
		p.Task(id).Status, p.Task(id).Summary = plan.Blocked, "Which separator?"
	}).post().passed()

	s.Comment(outsider, 1, "Tabs, please.")
	command := "/baton run " + id + "\nUse semicolons."
	if s.say(command).Outputs()["run_agent"] != "false" {
		t.Fatal("the agent started just after the author's comment")
	}
	confirmed := s.Comment(maintainer, 1, command)
	s.Comment(outsider, 1, "Too late.")
	prompt := s.run(confirmed, withSidecar).Outputs()["prompt"]
	for words, isWanted := range map[string]bool{"Which separator?": true, "Use semicolons.": true, "Tabs, please.": true, "Too late.": false, strangersWords: false} {
		if strings.Contains(prompt, words) != isWanted {
			t.Fatalf("%q should be in the prompt: %v\n%s", words, isWanted, prompt)
		}
	}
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
	removed := lists.Filter(slices.Sorted(maps.Keys(s.extras)), func(title string) bool { return !s.extras[title] })
	job.addByModel(append(lists.Map(removed, strings.ToLower), s.newExtra())...)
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

// commentIsTrue checks the order and the reasons that writers gave, and what the comment claims.
func (s *story) commentIsTrue(t *rapid.T) {
	p, body := s.plan(), s.comment(1).Body
	for id, first := range s.waitsFor {
		if p.Task(first) != nil && !slices.Contains(p.Task(id).Dependencies, first) {
			t.Fatalf("%s waits for %v, want %s", id, p.Task(id).Dependencies, first)
		}
	}
	for id, reason := range s.reasons {
		if p.Task(id).Status != skipped || !strings.Contains(body, reason) {
			t.Fatalf("%s is not skipped for %q in:\n%s", id, reason, body)
		}
	}
	done := len(lists.Filter(p.Tasks, func(task plan.Task) bool { return task.Status == complete }))
	isByModel := p.PlannedBy == plan.FromAgent
	for claim, isTrue := range map[string]bool{
		fmt.Sprintf("%d of %d done", done, len(p.Tasks)): done > 0 && done < len(p.Tasks),
		fmt.Sprint(len(s.reasons), " skipped"):           len(s.reasons) > 0,
		"all done":                                       done == len(p.Tasks), "Planned by Claude": isByModel, exportOverview.Approach: isByModel,
	} {
		if strings.Contains(body, claim) != isTrue {
			t.Fatalf("the comment should say %q: %v\n%s", claim, isTrue, body)
		}
	}
	if s.closed && strings.Contains(body, "next:") {
		t.Fatalf("a closed issue has a next task:\n%s", body)
	}
}
