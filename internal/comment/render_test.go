package comment

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

var update = flag.Bool("update", false, "rewrite the expected comments")

var site = Site{RepositoryURL: "https://github.com/acme/widgets", DefaultBranch: "main", Trigger: "/baton"}

func mustRender(t *testing.T, s *State) string {
	t.Helper()
	body, err := Render(s, site)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestGoldenComments(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/comments/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var s State
			if err := json.Unmarshal(archive.Files[0].Data, &s); err != nil {
				t.Fatal(err)
			}
			_, visible, _ := strings.Cut(mustRender(t, &s)+"\n", "\n")
			if *update {
				archive.Files[1].Data = []byte(visible)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(archive.Files[1].Data), visible); diff != "" {
				t.Errorf("the comment differs (-want +got); -update accepts it:\n%s", diff)
			}
		})
	}
}

// noise is text that does not compress.
func noise(random *rand.Rand, letters int) string {
	text := make([]byte, letters)
	for i := range text {
		text[i] = byte('a' + random.IntN(26))
	}
	return string(text)
}

// stateOf makes a plan in which T1 forks into T2 and T3, which join in T4.
func stateOf(tasks int, fill func(*plan.Task)) *State {
	s := &State{Plan: plan.Empty()}
	for i := range tasks {
		t := plan.Task{ID: plan.ID(i + 1), Title: fmt.Sprint("Task ", i+1), Mode: "code", Status: plan.Pending, Origin: plan.FromRequest}
		t.Dependencies = append([]string{}, map[int][]string{1: {"T1"}, 2: {"T1"}, 3: {"T2", "T3"}}[i]...)
		fill(&t)
		s.Plan.Tasks = append(s.Plan.Tasks, t)
	}
	return s
}

func TestAGraphOnlyWhereItSaysMore(t *testing.T) {
	for name, c := range map[string]struct {
		waits func(n int) []string
		want  bool
	}{
		"no order": {func(int) []string { return nil }, false},
		"a chain":  {func(n int) []string { return []string{plan.ID(n - 1)} }, false},
		"a star":   {func(int) []string { return []string{"T1"} }, false},
		"a tree":   {func(n int) []string { return []string{plan.ID(n / 2)} }, true},
	} {
		body := mustRender(t, stateOf(6, func(task *plan.Task) {
			if n := plan.Number(task.ID); n > 1 {
				task.Dependencies = c.waits(n)
			}
		}))
		if got := strings.Contains(body, "```mermaid"); got != c.want {
			t.Errorf("%s: has a graph: %v", name, got)
		}
	}
}

func TestCutsComeInOrder(t *testing.T) {
	s := stateOf(4, func(t *plan.Task) { t.Description = noise(rand.New(rand.NewPCG(1, 2)), 600) })
	s.Plan.Tasks[3].Notes = "Someone's note"
	var seen []string
	for limit := shorten.UTF16Len(mustRender(t, s)) + 1; ; limit -= 20 {
		body, err := render(s, site, limit)
		if err != nil {
			break
		}
		back, err := Parse(body)
		if err != nil || len(Lines(body)) != 4 || back.Plan.Tasks[3].Notes != "Someone's note" || back.Plan.Tasks[0].Title != "Task 1" {
			t.Fatalf("at %d: %v\n%s", limit, err, body)
		}
		has := fmt.Sprint(strings.Contains(body, "mermaid"), strings.Contains(body, "<details>"), back.Plan.Tasks[0].Description != "", strings.Contains(body, "cut to fit"))
		if len(seen) == 0 || seen[len(seen)-1] != has {
			seen = append(seen, has)
		}
	}
	// The columns: graph, details, descriptions in the state, a word about the cut.
	want := []string{"true true true false", "false true true true", "false false true true", "false false false true"}
	if diff := cmp.Diff(want, seen); diff != "" {
		t.Error(diff)
	}
}

func TestTwoHundredTasksAlwaysFit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, title := range map[string]func() string{
		"noise":  func() string { return noise(random, 120) },
		"markup": func() string { return strings.Repeat("<&", 60) },
		"kanji": func() string {
			return strings.Map(func(rune) rune { return 0x4e00 + random.Int32N(0x5000) }, strings.Repeat("x", 120))
		},
	} {
		s := stateOf(200, func(t *plan.Task) {
			t.Title, t.Description, t.Files = title(), noise(random, 1500), []string{noise(random, 80)}
		})
		body := mustRender(t, s)
		back, err := Parse(body)
		if err != nil || shorten.UTF16Len(body) >= MaxLength || len(Lines(body)) != 200 || back.Plan.Tasks[199].Title != s.Plan.Tasks[199].Title {
			t.Errorf("%s: %d characters, %d lines, %v", name, shorten.UTF16Len(body), len(Lines(body)), err)
		}
	}
}

func TestTextThatSomeoneAddedIsNeverCut(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	s := stateOf(20, func(t *plan.Task) { t.Origin, t.Description = plan.FromAgent, noise(random, 5000) })
	if _, err := Render(s, site); !errors.Is(err, ErrTooLarge) || HasRoom(s, site) {
		t.Errorf("got %v", err)
	}
}

func TestAnAddressCannotSwallowTheStartOfACodeSpan(t *testing.T) {
	for text, want := range map[string]string{
		"www.a.com/`<img src=x>`":   "www.a.com/ `<img src=x>`",
		"see FTP://a/`<img src=x>`": "see FTP://a/ `<img src=x>`",
		"www.a.com has (`x`)":       "www.a.com has (`x`)",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNumberedLinesOfADescriptionStayAList(t *testing.T) {
	got := description("To reproduce:\n1. Run it\n2. # Wait\n\nIt hangs.")
	if want := "- To reproduce:\n  1. Run it\n  2. \\# Wait\n- It hangs."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABlockedTaskShowsItsReasonOnceAndWithoutOutput(t *testing.T) {
	s := stateOf(2, func(task *plan.Task) {
		task.Status, task.Summary = plan.Blocked, "The check failed.\n\n```\n--- FAIL: TestRead\n```\n\nIs the old format still needed?"
	})
	got := Summary(s, site)
	if want := "**T1, T2 are blocked.** The check failed. Is the old format still needed?\n"; !strings.HasPrefix(got, want) {
		t.Errorf("the comment does not start with %q:\n%s", want, got)
	}
	if strings.Contains(got, "TestRead") {
		t.Errorf("the comment has the check's output:\n%s", got)
	}
}

func TestAResultKeepsItsLines(t *testing.T) {
	s := stateOf(1, func(task *plan.Task) {
		task.Status, task.Summary = plan.Complete, "Two findings:\n\n- The file stays open\n- [ ] The error is lost"
	})
	want := "- Result: Two findings:\n  - The file stays open\n  - \\[ \\] The error is lost\n"
	if got := Summary(s, site); !strings.Contains(got, want) {
		t.Errorf("the comment lacks %q:\n%s", want, got)
	}
}

func TestQuestionsGoOnceAllIsDone(t *testing.T) {
	for status, want := range map[plan.Status]bool{plan.Pending: true, plan.Complete: false} {
		s := stateOf(1, func(task *plan.Task) { task.Status = status })
		s.Plan.Analysis.Questions = []string{"Which format?"}
		if got := strings.Contains(Summary(s, site), "Which format?"); got != want {
			t.Errorf("with a task that is %s, the question is shown: %v", status, got)
		}
	}
}

func TestAChangeThatIsBackgroundIsFolded(t *testing.T) {
	s := stateOf(1, func(*plan.Task) {})
	s.Plan.Places = []plan.Place{{Path: "a.go", Start: 1, End: 9, Reason: "is in the stack trace"}}
	s.Plan.Related = []plan.Related{{Kind: plan.RelatedPull, Number: 4, Title: "Sort the flags", Path: "a.go", Reason: "last changed these lines", Background: true}}
	if inView, folded, _ := strings.Cut(Summary(s, site), "<details>"); strings.Contains(inView, "Sort the flags") || !strings.Contains(folded, "Sort the flags") {
		t.Errorf("in view:\n%s\nfolded:\n%s", inView, folded)
	}
}
