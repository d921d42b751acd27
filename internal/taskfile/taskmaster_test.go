package taskfile

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/plan"
)

func TestSubtasksFollowTheirParents(t *testing.T) {
	p := parsed(t, `{"tasks": [
		{"id": 1, "title": "A", "status": "cancelled", "subtasks": [{"id": 1, "title": "A1"}, {"id": 2, "title": "A2", "status": "done"}]},
		{"id": 2, "title": "B", "status": "deferred", "subtasks": [{"id": 1, "title": "B1", "status": "in-progress"}]},
		{"id": 3, "title": "C"},
		{"id": 4, "title": "D", "dependencies": [3], "subtasks": [
			{"id": 1, "title": "D1", "status": "done"},
			{"id": 2, "title": "D2", "dependencies": [1], "subtasks": [{"id": 1, "title": "D21"}]}]}]}`, Options{})
	const want = `
T1 skipped [T5 T6] A
T5 skipped [] A1
T6 complete [] A2
T2 blocked [T7] B
T7 blocked [] B1
T3 pending [] C
T4 pending [T3 T8 T9] D
T8 complete [T3] D1
T9 pending [T3 T8 T10] D2
T10 pending [T3 T8] D21
The open subtasks of a cancelled task are skipped, and those of a deferred one are blocked. That applies under: 1, 2.`
	if diff := cmp.Diff(want, outline(p)); diff != "" {
		t.Error(diff)
	}
	file := written(t, TaskMaster, &p)
	for _, status := range []string{"cancelled", "deferred", "in-progress"} {
		if n := strings.Count(file, `"status": "`+status); n != 1 {
			t.Errorf("%d tasks are written back as %s", n, status)
		}
	}
}

func TestPriorities(t *testing.T) {
	p := parsed(t, `{"tasks": [
		{"id": 1, "title": "Edit a.go", "priority": "low"},
		{"id": 2, "title": "B", "priority": 7},
		{"id": 3, "title": "Edit a.go again", "priority": "High"},
		{"id": 4, "title": "D", "priority": "critical", "subtasks": [{"id": 1, "title": "D1"}, {"id": 2, "title": "D2", "priority": "low"}]},
		{"id": 5, "title": "E", "priority": "low", "status": "in-progress", "subtasks": [{"id": 1, "title": "E1"}]}]}`, Options{})
	graph := p.Graph()
	if got := fmt.Sprint(plan.IDs(graph.Ready()), plan.IDs(graph.WithoutFileConflicts(p.All()[:3]))); got != "[T8 T6 T3 T2 T1 T7] [T3 T2]" {
		t.Error(got)
	}
}

func TestCurrentTag(t *testing.T) {
	config := &fstest.MapFile{Data: []byte(`{"global": {"defaultTag": "web"}}`)}
	for state, want := range map[string]string{"\ufeff" + `{"currentTag": "api"}`: "api", "{}": "web", "{broken": "web"} {
		if got := CurrentTag(fstest.MapFS{".taskmaster/state.json": {Data: []byte(state)}, ".taskmaster/config.json": config}); got != want {
			t.Errorf("%s: got %q", state, got)
		}
	}
	for _, c := range []struct{ tag, current, want string }{
		{"", "api", "A\nThis is the tag api. The file also has: web."},
		{"web", "api", "W"},
		{"", "master", "W\nThis is the tag web. The file also has: api."},
		{"", "gone", "W\nTask Master's current tag is gone, which is not in the file. This is the tag web.\nThis is the tag web. The file also has: api."},
	} {
		if got := outline(parsed(t, taggedTasks, Options{Tag: c.tag, Hints: Hints{CurrentTag: c.current}})); got != "\nT1 pending [] "+c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
