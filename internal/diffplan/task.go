package diffplan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A wording writes tasks and reasons in one language.
type wording struct{ catalog message.Catalog }

func (w wording) text(key string, values ...string) string {
	return w.catalog.Text("diffplan."+key, values...)
}

// review returns the task of reviewing an area, which may be the whole diff.
func (w wording) review(a area, whole bool) plan.Task {
	t := newTask(mode.Review, a)
	switch {
	case a.name == otherArea && whole:
		t.Title = w.text("review_all")
	case a.name == otherArea:
		t.Title = w.text("review_rest")
	case a.name == docsArea:
		t.Title = w.text("review_docs")
	case a.name == derivedArea:
		t.Title = w.text("review_derived")
	default:
		t.Title = w.text("review", w.place(a))
	}
	var additions, deletions int
	for _, f := range a.files {
		additions, deletions = additions+f.Additions, deletions+f.Deletions
	}
	t.Description = w.text("review_description", w.count(len(a.files)), lineCounts(additions, deletions))
	for _, r := range a.risks() {
		risky := slices.DeleteFunc(slices.Clone(a.files), func(f file) bool { return f.risk != r })
		t.Steps = append(t.Steps, plan.Step{Text: w.text(r.Name+"_check", w.sample(risky))})
	}
	if r := a.files[0].risk; r != nil {
		t.Title = w.text("noted", t.Title, w.text(r.Name))
	}
	t.Acceptance = []string{w.text("review_acceptance")}
	return t
}

// test returns the task of testing files whose tests did not change.
func (w wording) test(a area) plan.Task {
	t := newTask(mode.Test, a)
	t.Title = w.text("test")
	t.Description = w.text("test_description", w.sample(a.files))
	t.Acceptance = []string{w.text("test_acceptance")}
	return t
}

func newTask(slug string, a area) plan.Task {
	paths := lists.Map(a.first(MaxTaskFiles), func(f file) string { return f.Path })
	return plan.Task{Mode: slug, Origin: plan.FromPlaybook, Key: slug + ":" + a.name, Files: paths}
}

// place names an area by its folder, or by its files if that is the root.
func (w wording) place(a area) string {
	if a.name == rootArea {
		return w.sample(a.files)
	}
	return a.name + "/"
}

// sample names the first few files, and counts the rest.
func (w wording) sample(files []file) string {
	const few = 3
	paths := lists.Map(files[:min(few, len(files))], func(f file) string { return f.Path })
	list := strings.Join(paths, w.text("comma"))
	if len(files) > few {
		return w.text("and_more", list, strconv.Itoa(len(files)-few))
	}
	return list
}

func (w wording) count(files int) string {
	if files == 1 {
		return w.text("one_file")
	}
	return w.text("files", strconv.Itoa(files))
}

func (w wording) reason(f file) string {
	status := "modified"
	if f.Status == added || f.Status == removed || f.Status == renamed {
		status = f.Status
	}
	reason := w.text(status, f.PreviousPath)
	if f.Additions+f.Deletions > 0 {
		reason += w.text("comma") + lineCounts(f.Additions, f.Deletions)
	}
	switch {
	case f.risk != nil:
		return w.text("noted", reason, w.text(f.risk.Name))
	case f.kind == filekind.Derived:
		return w.text("noted", reason, w.text("derived"))
	}
	return reason
}

func lineCounts(additions, deletions int) string {
	return "+" + strconv.Itoa(additions) + " −" + strconv.Itoa(deletions)
}
