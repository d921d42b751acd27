package plan

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func merge(old, fresh *Plan) *Plan {
	merged, _ := Merge(old, fresh, tuesday)
	return &merged
}

func TestWhichWordingsAreOneAsk(t *testing.T) {
	for _, c := range []struct {
		before, after string
		same          bool
	}{
		{"Add CSV export", "Support CSV exports", true},
		{"Add CSV export", "Add CSV export for all monthly reports in the dashboard", true},
		{"Fix the login redirect", "Repair the broken redirect after login", true},
		{"Update the README", "Update the README file", true},
		{"CSV の出力を追加する", "CSV の出力機能を追加する", true},
		{"Write the docs", "Write the documentation", true},
		{"Add retries", "Add retries with exponential backoff", true},
		{"Remove the old importer", "Delete the old importer", true},
		{"Add CSV export", "Remove CSV export", false},
		{"Enable caching of pages", "Disable caching of pages", false},
		{"ログイン画面を追加する", "ログイン画面を削除する", false},
		{"Add CSV export", "Add JSON export", false},
		{"Add the exporter for v1", "Add the exporter for v2", false},
		{"Add a login page", "Add a search index", false},
		{"ログイン画面を追加する", "検索機能を追加する", false},
	} {
		if got := merge(build(c.before), build(c.after)).Tasks[0].ID == "T1"; got != c.same {
			t.Errorf("%q and %q: got %v, want %v", c.before, c.after, got, c.same)
		}
	}
}

func TestMergeKeepsWhatPeopleDid(t *testing.T) {
	old := build("Design the schema", "Write the importer < 1", "Paint the shed", "Tune the cache", "Port the parser")
	update(t, old, "T2", Edit{Title: new("Write import.go"), Notes: new("see #4")})
	update(t, old, "T4", Edit{Status: new(InProgress)})
	if _, err := old.Remove("T5"); err != nil {
		t.Fatal(err)
	}
	if _, err := old.Add(Task{Title: "Tell support", Origin: FromPerson, Dependencies: []string{"T3"}}, tuesday); err != nil {
		t.Fatal(err)
	}

	merged, revision := Merge(old, build("Port the parser", "Write the importer < 1 3", "Design the new schema", "Ship it < 2"), tuesday)
	want(t, &merged, "T2 pending Write import.go T1", "T1 pending Design the new schema", "T7 pending Ship it T2",
		"T4 in-progress Tune the cache", "T6 pending Tell support")
	if want := (Revision{Added: []string{"T7"}, Reworded: []string{"T1"}, Removed: []string{"T3"}}); !cmp.Equal(revision, want) || merged.Tasks[0].Notes != "see #4" {
		t.Errorf("got %+v and the notes %q", revision, merged.Tasks[0].Notes)
	}
}

func TestTheAuthorsTicksCountWhenTheyChange(t *testing.T) {
	p := merge(new(Empty()), build("x Alpha", "Beta", "x Gamma"))
	update(t, p, "T1", Edit{Status: new(Pending)})
	want(t, merge(p, build("x Alpha", "x Beta", "Gamma")), "T1 pending Alpha", "T2 complete Beta", "T3 pending Gamma")
}

func TestAHandSetOrderBeatsTheRequests(t *testing.T) {
	p := build("Alpha", "Beta")
	update(t, p, "T1", Edit{Dependencies: &[]string{"T2"}})
	want(t, merge(p, build("Alpha", "Beta < 1")), "T1 pending Alpha T2", "T2 pending Beta")
}

func TestNewStepsOfAClosedTaskAreReported(t *testing.T) {
	old, fresh := build("Alpha"), build("Alpha")
	old.Tasks[0].Steps, fresh.Tasks[0].Steps = []Step{{Text: "one"}}, []Step{{Text: "one"}, {Text: "two"}}
	update(t, old, "T1", Edit{Status: new(Complete)})
	if _, revision := Merge(old, fresh, tuesday); !slices.Equal(revision.Grown, []string{"T1"}) {
		t.Errorf("got %+v", revision)
	}
}

func TestANewSubjectInAClosedTaskIsReported(t *testing.T) {
	old := build("Add rate limits to the login endpoint")
	update(t, old, "T1", Edit{Status: new(Complete)})
	if _, revision := Merge(old, build("Add rate limits to the signup endpoint"), tuesday); !slices.Equal(revision.Grown, []string{"T1"}) {
		t.Errorf("got %+v", revision)
	}
}

func TestWorkOnATaskWhoseAskWentMeanwhileStays(t *testing.T) {
	base := build("Paint the shed", "Tune the cache", "Port the parser")
	after := base.Clone()
	update(t, &after, "T1", Edit{Status: new(Complete), Commits: []string{"abc1234"}})
	update(t, &after, "T3", Edit{Mode: new("debug")})
	meanwhile := merge(base, build("Tune the cache"))
	meanwhile.ApplyChanges(Diff(base, &after), tuesday)
	want(t, merge(meanwhile, build("Tune the cache")), "T2 pending Tune the cache", "T1 complete Paint the shed")
}

func TestFoldCarriesAReordering(t *testing.T) {
	base := build("A", "B < 1", "C")
	after := base.Clone()
	update(t, &after, "T2", Edit{Dependencies: &[]string{}})
	added, err := after.Add(Task{Title: "D", Dependencies: []string{"T2"}}, tuesday)
	if err != nil {
		t.Fatal(err)
	}
	update(t, &after, "T1", Edit{Dependencies: &[]string{added.ID}})
	if _, err := after.Remove("T3"); err != nil {
		t.Fatal(err)
	}

	meanwhile := build("A", "B < 1", "x C", "Someone's")
	meanwhile.ApplyChanges(Diff(base, &after), tuesday)
	want(t, meanwhile, "T1 pending A T5", "T2 pending B", "T3 complete C", "T4 pending Someone's", "T5 pending D T2")
}

func anyPlan(t *rapid.T) *Plan {
	subjects := rapid.SliceOfN(rapid.SampledFrom([]string{"Add CSV export", "Add CSV exports", "x Fix login", "Fix login", "Write docs", "Tune cache"}), 1, 6).Draw(t, "asks")
	for i := 1; i < len(subjects); i++ {
		if rapid.Bool().Draw(t, "waits") {
			subjects[i] += fmt.Sprint(" < ", rapid.IntRange(1, i).Draw(t, "for"))
		}
	}
	return build(subjects...)
}

// meddle makes random edits, of which some are refused.
func meddle(t *rapid.T, p *Plan) {
	for range rapid.IntRange(0, 6).Draw(t, "edits") {
		id := rapid.Map(rapid.IntRange(1, 8), ID)
		switch rapid.IntRange(0, 3).Draw(t, "edit") {
		case 0:
			_, _ = p.Add(Task{Title: "Added", Origin: FromAgent}, tuesday)
		case 1:
			_, _ = p.Remove(id.Draw(t, "id"))
		case 2:
			_, _ = p.Update(id.Draw(t, "id"), Edit{Dependencies: &[]string{id.Draw(t, "dep")}}, tuesday)
		case 3:
			_, _ = p.Update(id.Draw(t, "id"), Edit{Status: new(rapid.SampledFrom(Statuses()).Draw(t, "status"))}, tuesday)
		}
	}
}

func TestMergingIsValidAndSettles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old, fresh := merge(new(Empty()), anyPlan(t)), anyPlan(t)
		meddle(t, old)
		once := merge(old, fresh)
		if err := once.Validate(); err != nil {
			t.Fatal(err)
		}
		if once.highestID() < old.highestID() {
			t.Fatalf("the id %d is free again", old.highestID())
		}
		if diff := cmp.Diff(once, merge(once, fresh)); diff != "" {
			t.Fatalf("a second merge changed the plan:\n%s", diff)
		}
	})
}

func TestFoldingLeavesAValidPlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := anyPlan(t)
		after, meanwhile := base.Clone(), base.Clone()
		meddle(t, &after)
		meddle(t, &meanwhile)
		before := meanwhile.Clone()
		meanwhile.ApplyChanges(Diff(base, &after), tuesday)
		if err := meanwhile.Validate(); err != nil {
			t.Fatal(err)
		}
		for _, was := range base.Tasks {
			if set := before.Task(was.ID); set != nil && set.Status != was.Status && meanwhile.Task(was.ID).Status != set.Status {
				t.Fatalf("%s lost the status that it got meanwhile", was.ID)
			}
		}
	})
}
