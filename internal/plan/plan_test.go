package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var (
	monday  = time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC)
	tuesday = monday.AddDate(0, 0, 1)
)

// build makes a plan of tasks written "title" or "title < 1 2", with numbers for
// what the task waits for. A leading "x " is a ticked box.
func build(tasks ...string) *Plan {
	p := Empty()
	for i, text := range tasks {
		title, waits, _ := strings.Cut(text, " < ")
		title, ticked := strings.CutPrefix(title, "x ")
		t := Task{
			ID: ID(i + 1), Title: title, Quote: title, Description: title, Mode: "code", Status: Pending,
			Origin: FromRequest, Dependencies: []string{}, CreatedAt: monday, UpdatedAt: monday,
		}
		if ticked {
			t.Status = Complete
		}
		for _, n := range strings.Fields(waits) {
			t.Dependencies = append(t.Dependencies, "T"+n)
		}
		p.Tasks = append(p.Tasks, t)
	}
	return &p
}

func want(t *testing.T, p *Plan, lines ...string) {
	t.Helper()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, task := range p.Tasks {
		got = append(got, strings.TrimSpace(fmt.Sprint(task.ID, " ", task.Status, " ", task.Title, " ", strings.Join(task.Dependencies, ","))))
	}
	if diff := cmp.Diff(lines, got); diff != "" {
		t.Errorf("tasks (-want +got):\n%s", diff)
	}
}

func update(t *testing.T, p *Plan, id string, e Edit) {
	t.Helper()
	if _, err := p.Update(id, e, tuesday); err != nil {
		t.Fatal(err)
	}
}

func TestGraphViews(t *testing.T) {
	p := build("x A", "B < 1", "C < 2", "D", "E < 4", "F < 5", "G")
	p.Task("T4").Status = Blocked
	p.Task("T2").Files, p.Task("T7").Files = []string{"a.go"}, []string{"a.go"}
	g := p.Graph()
	for name, c := range map[string]struct {
		got  []*Task
		want []string
	}{
		"ready":        {g.Ready(), []string{"T2", "T7"}},
		"side by side": {g.WithoutFileConflicts(g.Ready()), []string{"T2"}},
		"stuck":        {g.Stuck(), []string{"T4", "T5", "T6"}},
		"upstream":     {g.Upstream("T3"), []string{"T1", "T2"}},
		"ordered":      {build("A < 3", "B", "C < 2").Graph().Ordered(), []string{"T2", "T3", "T1"}},
	} {
		if got := IDs(c.got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	p.Task("T2").Status = InProgress
	if offered := g.WithoutFileConflicts(g.Ready()); len(offered) > 0 {
		t.Errorf("offered %v beside a task in progress with the same file", IDs(offered))
	}
}

func TestABadEditIsRefusedWhole(t *testing.T) {
	for name, c := range map[string]struct {
		edit Edit
		want string
	}{
		"cycle":        {Edit{Dependencies: &[]string{"T3"}}, "T1 waits for T3 waits for T2 waits for T1"},
		"itself":       {Edit{Dependencies: &[]string{"T1"}}, "cycle"},
		"unknown task": {Edit{Dependencies: &[]string{"T9"}}, "Unknown task: T9"},
		"status":       {Edit{Status: new(Status("finished"))}, "use one of"},
		"mode":         {Edit{Mode: new("a$(b)c")}, "a slug has only"},
		"title":        {Edit{Title: new(" ")}, "needs a title"},
	} {
		p := build("A", "B < 1", "C < 2")
		c.edit.Notes = new("part of the same edit")
		_, err := p.Update("T1", c.edit, tuesday)
		if err == nil || !strings.Contains(err.Error(), c.want) || !cmp.Equal(p, build("A", "B < 1", "C < 2")) {
			t.Errorf("%s: got %v and %+v", name, err, p.Tasks[0])
		}
	}
	if _, err := build("A").Update("T2", Edit{}, tuesday); !errors.Is(err, UnknownTaskError{"T2"}) {
		t.Errorf("got %v", err)
	}
}

func TestRemovingKeepsTheOrderAndTheIDIsNotGivenAgain(t *testing.T) {
	p := build("A", "B < 1", "C < 2", "D")
	for _, id := range []string{"T4", "T2"} {
		if _, err := p.Remove(id); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := p.Add(Task{Title: "E"}, tuesday); err != nil {
		t.Fatal(err)
	}
	want(t, p, "T1 pending A", "T3 pending C T1", "T5 pending E")
}

func TestBranches(t *testing.T) {
	p := build("x A", "x B", "x C")
	p.Tasks[0].Branches, p.Tasks[1].Branches, p.Tasks[2].Branches = []string{"a"}, []string{"b"}, []string{"c"}
	a, b, c := &p.Tasks[0], &p.Tasks[1], &p.Tasks[2]
	bs := Branches{{Name: "a"}, {Name: "b", Contains: []string{"a"}}, {Name: "c"}}
	check := func(base string, together bool, tasks ...*Task) {
		t.Helper()
		if gotBase, got := bs.BaseFor(tasks); gotBase != base || got != together {
			t.Errorf("for %v: got %q, %v; want %q, %v", IDs(tasks), gotBase, got, base, together)
		}
	}
	if tips := bs.Tips(); !slices.Equal(tips, []string{"b", "c"}) {
		t.Errorf("the tips are %v", tips)
	}
	check("c", true)
	check("b", true, a, b)
	check("", false, a, c)
	bs[2].State = Merged // b was cut before that, so it lacks c's code
	check("", false, b, c)
	check("", true, c)
}
