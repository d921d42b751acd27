package orchestrate

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

func TestFirstStretch(t *testing.T) {
	modes := mode.Builtin().With([]mode.Mode{{Slug: "poet", Custom: true}, {Slug: "cheap", Custom: true, Model: "haiku"}})
	feature := []plan.Task{task(mode.Code), task(mode.Code), task(mode.Test, "T1"), task(mode.Docs, "T2"), task(mode.Review, "T3")}
	for name, test := range map[string]struct {
		delegate    store.Delegate
		tasks       []plan.Task
		want        string
		isDelegated bool
	}{
		"code with its tests and docs": {"", feature, "T1 T2 T3 T4", false},
		"a large plan":                 {"", append(slices.Clone(feature), task(mode.Code)), "T1 T3", false},
		"a design":                     {"", []plan.Task{task(mode.Architect), task(mode.Code)}, "T1", false},
		"a custom mode":                {"", []plan.Task{task("poet"), task("poet")}, "T1", false},
		"a review":                     {"", []plan.Task{task(mode.Review), task(mode.Review)}, "T1", true},
		"a mode with a model":          {"", []plan.Task{task("cheap")}, "T1", true},
		"always":                       {store.DelegateAlways, feature, "T1", true},
		"never":                        {store.DelegateNever, []plan.Task{task(mode.Review)}, "T1", false},
		"what a fix also waits for":    {"", []plan.Task{task(mode.Debug), task(mode.Code), task(mode.Code, "T1", "T2")}, "T2", false},
	} {
		b := start(t, "The request.", test.tasks...)
		must(t, b.store.SaveRun(store.Run{Command: store.CommandRun, Modes: modes, Delegate: test.delegate}))
		first, err := FirstBrief(t.Context(), b.store)
		must(t, err)
		h := b.state().Handout
		if strings.Join(h.Tasks, " ") != test.want || (h.Brief != "") != test.isDelegated || strings.Contains(first, "Some work") == test.isDelegated {
			t.Errorf("%s: %v are at hand, with\n%s", name, h.Tasks, first)
		}
	}
}

func TestASubagentIsUsedWhereItIsCheaper(t *testing.T) {
	for _, test := range []struct {
		tasks, turns, context int
		wantSubagent          bool
	}{
		{5, 3, 26_000, false}, // The tasks are short.
		{2, 8, 30_000, false}, // One task cannot pay for a subagent's start.
		{10, 8, 30_000, true},
		{2, 3, 70_000, true},
	} {
		c := newCheckout(t, store.Run{}, slices.Repeat([]plan.Task{task(mode.Code)}, test.tasks)...).begin()
		const turn, start = `{"type":"assistant","message":{"usage":{"input_tokens":%d}}}` + "\n", 20_000
		path := filepath.Join(t.TempDir(), "transcript.jsonl")
		must(t, os.WriteFile(path, fmt.Appendf([]byte(strings.Repeat(fmt.Sprintf(turn, start), test.turns-1)), turn, test.context), 0o600))
		c.change(func(state *store.State) { state.Agent.Transcript = path })
		c.write("src/a.txt", "a")
		next, state := c.finishes("T1").Next, c.state()
		if strings.Contains(next, "subagent") != test.wantSubagent || strings.Contains(state.Handout.Brief, "Did T1") != test.wantSubagent {
			t.Errorf("%+v: %s", test, next)
		}
		if want := (test.turns-1)*start + test.context; state.Report.Tokens != want || c.task("T1").TokensUsed != want {
			t.Errorf("the run used %d tokens and T1 %d, want %d", state.Report.Tokens, c.task("T1").TokensUsed, want)
		}
	}
}

func TestTheNextBriefGoesToTheMainThreadAndNotToTheSubagent(t *testing.T) {
	c := newCheckout(t, store.Run{}, task(mode.Review), task(mode.Code, "T1")).begin()
	c.change(func(state *store.State) { state.Handout.Launched = has("T1") })
	wantText(t, c.finishes("T1").Next, has("End now"), has("T2"))
	wantText(t, c.state().Handout.ForMainThread, has("Do T2", "Did T1"), nil)
}

func TestTimeLimitEndsTheRunAfterTheWorkIsPushed(t *testing.T) {
	deadline := time.Now().Add(time.Hour)
	c := newCheckout(t, store.Run{MustPush: true, Deadline: deadline}, task(mode.Code), task(mode.Code)).begin()
	c.now = func() time.Time { return deadline.Add(time.Second) }
	c.write("src/a.txt", "a")
	out := c.finishes("T1")
	wantText(t, out.Next, has("time limit"), has("T2"))
	c.wantAtHand()
	if offer := c.next(false); c.state().Report.Stop != store.StoppedByTime || c.pushed() != "work "+out.Commit || offer.Task != nil {
		t.Errorf("%+v, %+v", c.state().Report, offer)
	}
}

func TestFindingsGetTwoRoundsOfFixing(t *testing.T) {
	c := checkedRun(t, task(mode.Code), task(mode.Review, "T1"))
	review := func(id string) Outcome {
		out, err := c.Finish(t.Context(), has(id), "One fault.", has("src/a.txt:1 lacks a bound"))
		must(t, err)
		return out
	}
	c.write("src/a.txt", "a")
	first := c.finishes("T1").Commit
	wantText(t, c.state().Handout.Brief, has(first, "Files: src/a.txt", "Did T1", "`findings`"), nil)
	wantText(t, review("T2").Next, has("T3 (code): src/a.txt:1 lacks a bound"), nil)
	wantText(t, c.task("T2").Summary, has("One fault.", "- src/a.txt:1"), nil)

	c.write("src/a.txt", "b")
	second := c.finishes("T3").Commit
	wantText(t, c.state().Handout.Brief, has("Review the fixes of T3", second), has(first))
	review("T4")
	c.write("src/a.txt", "c")
	wantText(t, c.finishes("T5").Next, has("No task is left"), nil)

	// The agent cannot get a third round by adding the tasks itself.
	_, err := c.Create(t.Context(), plan.Edit{Title: new("Review again"), Mode: new(mode.Review)})
	must(t, err)
	c.finishes("T6")
	_, err = c.Create(t.Context(), plan.Edit{Title: new("Fix more"), Mode: new(mode.Code)})
	must(t, err)
	_, err = c.HandOut(t.Context())
	must(t, err)
	c.wantAtHand()
	if report := c.state().Report; report.Stop != store.StoppedByRounds || report.StopDetail != "T7" {
		t.Errorf("%+v", report)
	}
}

func TestAWrongPlanIsReplacedOnlyBeforeWorkIsFinished(t *testing.T) {
	c := checkedRun(t, task(mode.Architect), task(mode.Docs, "T1"))
	tasks := []plan.WrittenTask{{Edit: plan.Edit{Title: new("Raise the limit"), Mode: new(mode.Code)}}}
	written, err := c.SetPlan(t.Context(), plan.Overview{}, tasks)
	must(t, err)
	wantText(t, written.Next, has("Do T3", "Raise the limit", "Mode `code`"), nil)
	c.wantAtHand("T3")
	c.write("src/a.txt", "a")
	c.finishes("T3")
	c.refuses("already finished a task", func() (any, error) { return c.SetPlan(t.Context(), plan.Overview{}, tasks) })
}

func TestBriefHasPlacesTheQuestionAndItsAnswer(t *testing.T) {
	place := plan.Place{Path: "src/flags.py", Start: 41, End: 58, Name: "parse_flags", Reason: "raises the error"}
	asked := plan.Task{Title: "Add a codec", Quote: "Add a codec.", Summary: "Which codec?", Places: []plan.Place{place}, Files: has(place.Path)}
	comments := []discussion.Comment{{Author: "old", Body: lines("Log", 2000)}, {Author: "new", ByWriter: true, Body: "Take zstd.<!-- hidden -->"}}
	b := start(t, lines("Request", 2000), asked)
	must(t, b.store.SaveRun(store.Run{Command: store.CommandRun, Modes: mode.Builtin(), Delegate: store.DelegateAlways, Guidance: "Keep it small.", Comments: comments}))
	must(t, b.store.Update(func(s *store.State) error {
		s.Plan.Places, s.Plan.Approach = []plan.Place{place, {Path: "src/io.py", Start: 7}}, "Extend the table."
		s.Plan.Related = []plan.Related{{Commit: "abcdef0", Title: "Detect the codec"}}
		return nil
	}))
	_, err := FirstBrief(t.Context(), b.store)
	must(t, err)
	brief := b.state().Handout.Brief
	wantText(t, brief, has("src/io.py:7", "Extend the table.", "abcdef0", "Which codec?", "Take zstd.", "Keep it small.", "Request, line 9"), has("hidden"))
	if strings.Count(brief, "Add a codec") != 1 || strings.Count(brief, place.Path) != 1 || window.Count(brief) > DefaultWindow ||
		strings.Index(brief, "Take zstd") > strings.Index(brief, "Log, line 0") {
		t.Errorf("the brief repeats itself, is too long or has the comments oldest first:\n%.3000s", brief)
	}
}

func TestEveryWordingIsDefinedAndUsed(t *testing.T) {
	used := map[string]bool{}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		for _, match := range regexp.MustCompile(`"((?:brief|next|refused|note)\.\w+)"`).FindAllSubmatch(source, -1) {
			used[string(match[1])] = true
		}
	}
	for key := range *wording() {
		if !used[key] {
			t.Errorf("%s is not used", key)
		}
		delete(used, key)
	}
	if len(used) > 0 {
		t.Errorf("wording.yaml lacks %v", used)
	}
}

func TestOnlyTheFirstBriefListsTheRestOfThePlan(t *testing.T) {
	tasks := []plan.Task{task(mode.Architect), task(mode.Ask, "T1")}
	for range 13 {
		tasks = append(tasks, task(mode.Code, "T2"))
	}
	c := checkedRun(t, tasks...)
	wantText(t, c.first, has("## Not now\n- T2 (ask): Some work in ask", "- T13 (code)", "2 more, which list_tasks shows"), has("- T1 (", "T14"))
	wantText(t, c.finishes("T1").Next, has("Do T2"), has("Not now"))
}

func TestABriefHasTheModelsQuestionsButNotThoseOfTheRules(t *testing.T) {
	for plannedBy, isShown := range map[plan.Origin]bool{plan.FromAgent: true, "": false} {
		c := checkedRun(t, task(mode.Code))
		c.change(func(state *store.State) {
			state.Plan.PlannedBy, state.Plan.Analysis.Questions = plannedBy, has("Is 10 the default?")
		})
		assignment, err := c.Delegate(t.Context(), "T1", mode.Code, false)
		must(t, err)
		if strings.Contains(assignment.Brief, "Is 10 the default?") != isShown {
			t.Errorf("planned by %q, the brief is:\n%s", plannedBy, assignment.Brief)
		}
	}
}

func TestAReviewerIsNotToldOfCommitsAndAFindingIsSaidOnce(t *testing.T) {
	c := checkedRun(t, task(mode.Review))
	wantText(t, c.state().Handout.Brief, has("call finish_task"), has("commits for you"))
	_, err := c.Finish(t.Context(), has("T1"), "Two faults.", has("Close the file", "Check the limit\nIt can be negative."))
	must(t, err)
	if short, long := c.task("T2"), c.task("T3"); short.Description != "" || !strings.Contains(long.Description, "negative") {
		t.Errorf("the descriptions are %q and %q", short.Description, long.Description)
	}
}
