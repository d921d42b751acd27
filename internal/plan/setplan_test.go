package plan

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// write makes the model's tasks of texts such as "id: title < dependency". The id may be missing.
func write(texts ...string) []WrittenTask {
	var tasks []WrittenTask
	for _, text := range texts {
		id, rest, hasID := strings.Cut(text, ": ")
		if !hasID {
			id, rest = "", text
		}
		title, waits, _ := strings.Cut(rest, " < ")
		tasks = append(tasks, WrittenTask{ID: id, Edit: Edit{Title: &title, Mode: new("code"), Dependencies: new(strings.Fields(waits))}})
	}
	return tasks
}

// boxes is [build] for a checklist. A title that starts with "Please" is prose.
func boxes(tasks ...string) *Plan {
	p := build(tasks...)
	for _, t := range p.All() {
		t.HasBox = !strings.HasPrefix(t.Title, "Please")
	}
	return p
}

var overview = Overview{Kind: Bug, Approach: "The cache is stale.", Constraints: []string{"Keep the API"}, Questions: []string{"Which version?"}}

func setPlan(t *testing.T, p *Plan, tasks []WrittenTask) Rewrite {
	t.Helper()
	rewrite, err := p.SetPlan(overview, tasks, tuesday)
	if err != nil {
		t.Fatal(err)
	}
	return rewrite
}

func wantLeftOut(t *testing.T, p *Plan, texts ...string) {
	t.Helper()
	if got := p.LeftOut(); !slices.Equal(got, texts) {
		t.Errorf("left out: %q, want %q", got, texts)
	}
}

func TestSetPlanReplacesTheOpenTasks(t *testing.T) {
	p := boxes("Please tidy up", "Write the importer < 1", "x Design the schema", "Paint the shed")
	rewrite := setPlan(t, p, write("1: Read the rows < T3", "t2: Write import.go < 1", "T9: Tell support < t2", "paint the shed < T9"))
	want(t, p, "T3 complete Design the schema", "T5 pending Read the rows T3", "T2 pending Write import.go T5", "T6 pending Tell support T2", "T4 pending paint the shed T6")
	if diff := cmp.Diff(Rewrite{Added: []string{"T5", "T6"}, Removed: []string{"T1"}}, rewrite); diff != "" {
		t.Error(diff)
	}
	setPlan(t, p, write("T3: Redesign the schema", "Start over"))
	want(t, p, "T3 complete Design the schema", "T7 pending Start over")
	wantLeftOut(t, p, "Write the importer", "Paint the shed")
}

func TestSetPlanIsWholeOrNotAtAll(t *testing.T) {
	for wanted, tasks := range map[string][]WrittenTask{
		"(a waits for b waits for a)":               write("a: Alpha < b", "b: Beta < a"),
		"(T1 waits for T1)":                         write("T1: One < T1"),
		`two tasks have the id "t1"`:                write("T1: One", "t1: Two"),
		`two tasks have the id "a"`:                 write("a: Alpha", "a: Beta"),
		`"One" waits for T2, which this call`:       write("T1: One < T2"),
		`"Beta" waits for "T3", which is no task's`: write("Alpha", "Beta < T3"),
	} {
		p := boxes("One", "Two")
		if _, err := p.SetPlan(overview, tasks, tuesday); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("got %v, want %s", err, wanted)
		}
		if diff := cmp.Diff(boxes("One", "Two"), p); diff != "" {
			t.Errorf("%s changed the plan:\n%s", wanted, diff)
		}
	}
}

func TestSetPlanKeepsWhatPeopleSetAndReplacesWhatAgentsSet(t *testing.T) {
	p := boxes("Alpha", "Beta", "Gamma", "Delta", "Epsilon")
	_, errTitle := p.UpdateByPerson("T1", Edit{Title: new("A person's title")}, tuesday)
	_, errOrder := p.UpdateByPerson("T2", Edit{Dependencies: &[]string{"T1"}}, tuesday)
	_, errAdd := p.Add(Task{Title: "Tell support", Origin: FromPerson}, tuesday)
	if errTitle != nil || errOrder != nil || errAdd != nil {
		t.Fatal(errTitle, errOrder, errAdd)
	}
	update(t, p, "T3", Edit{Title: new("An agent's title")})
	update(t, p, "T4", Edit{Mode: new("debug")}) // as "/baton mode" stored it before there were pins
	update(t, p, "T5", Edit{Commits: []string{"abc1234"}})
	for range 2 {
		rewrite := setPlan(t, p, write("T3: Third", "T1: First", "T4: Fourth"))
		want(t, p, "T3 pending Third", "T1 pending A person's title", "T4 pending Fourth", "T2 pending Beta T1", "T5 pending Epsilon", "T6 pending Tell support")
		wanted := Rewrite{Kept: []string{"T2", "T5", "T6"}, Refused: []string{"the title of T1", "the mode of T4"}}
		if diff := cmp.Diff(wanted, rewrite); diff != "" || p.Task("T4").Mode != "debug" {
			t.Errorf("T4 has the mode %s\n%s", p.Task("T4").Mode, diff)
		}
	}
}

func TestSetPlanDoesNotBringBackARemovedAsk(t *testing.T) {
	p := boxes("Paint the shed", "Tune the cache")
	if _, err := p.Remove("T1"); err != nil {
		t.Fatal(err)
	}
	rewrite := setPlan(t, p, write("T1: Paint the shed", "T2: Tune it < T1"))
	want(t, p, "T2 pending Tune it")
	if !slices.Equal(rewrite.Refused, []string{`the removal of "Paint the shed"`}) {
		t.Errorf("got %+v", rewrite)
	}
}

func TestABoxIsLeftOutUnlessATitleOrAStepSaysIt(t *testing.T) {
	p := boxes("Add a CSV writer", "Add a download button", "Log failed logins", "Write the docs", "ログイン画面を追加する", "Port the parser")
	p.Task("T6").Steps = []Step{{Text: "Port the lexer"}, {Text: "Port the tests"}, {Text: "Port the errors", Done: true}}
	tasks := write("Add a CSV writer and a download button", "Block failed logins", "T6: Port it")
	tasks[1].Steps, tasks[2].Steps = []string{"Write the docs for it", "ログイン画面を追加する"}, []string{"Port the lexer"}
	setPlan(t, p, tasks)
	wantLeftOut(t, p, "Log failed logins", "Port the tests")
}

func TestAReproductionInAnotherModeIsOtherWork(t *testing.T) {
	for slug, key := range map[string]string{"debug": ReproduceKey, "code": ""} {
		base := build("Reproduce the bug")
		base.Tasks[0].Origin, base.Tasks[0].Key, base.Tasks[0].Mode = FromPlaybook, ReproduceKey, "debug"
		after, tasks := base.Clone(), write("T1: Work on the cache")
		tasks[0].Edit.Mode = &slug
		setPlan(t, &after, tasks)
		base.ApplyChanges(throughJSON(t, Diff(base, &after)), tuesday)
		if after.Tasks[0].Key != key || base.Tasks[0].Key != key {
			t.Errorf("in the mode %s the keys are %q and %q, want %q", slug, after.Tasks[0].Key, base.Tasks[0].Key, key)
		}
	}
}

func throughJSON[T any](t interface{ Fatal(...any) }, value T) (decoded T) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestTheModelsPlanReplacesWhatWasPlannedMeanwhile(t *testing.T) {
	base := boxes("Please tune the cache", "Please port the parser", "Paint the shed", "Write the docs")
	after := base.Clone()
	setPlan(t, &after, write("T1: Fix cache.go", "T3: Paint it red < T1", "T4: Write cache.md", "Test it"))

	meanwhile := merge(base, boxes("Please rename everything", "Paint the old shed", "Write the docs", "Ship it"))
	if _, err := meanwhile.Remove("T4"); err != nil {
		t.Fatal(err)
	}
	meanwhile.ApplyChanges(throughJSON(t, Diff(base, &after)), tuesday)
	want(t, meanwhile, "T1 pending Fix cache.go", "T3 pending Paint it red T1", "T7 pending Test it", "T6 pending Ship it")
}

func TestOfTwoPlansWrittenAtOnceTheLaterStands(t *testing.T) {
	base := boxes("Please tune the cache")
	first, second, p := base.Clone(), base.Clone(), base.Clone()
	setPlan(t, &first, write("Fix cache.go"))
	setPlan(t, &second, write("Replace the cache"))
	p.ApplyChanges(Diff(base, &first), tuesday)
	p.ApplyChanges(Diff(base, &second), tuesday)
	want(t, &p, "T3 pending Replace the cache")
}
