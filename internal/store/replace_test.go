package store

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

func TestReplaceKeepsAPlanThatSomeoneWorkedOn(t *testing.T) {
	fresh := plan.Empty()
	fresh.Tasks = []plan.Task{
		{ID: "T1", Title: "Ticked in the request", Status: plan.Complete, Stated: plan.Complete, Origin: plan.FromRequest},
		{ID: "T2", Title: "Open", Status: plan.Pending, Origin: plan.FromRequest},
	}
	dir := t.TempDir()
	s := Open(dir)
	for i, c := range []struct {
		work func(*plan.Plan)
		want string
	}{
		{func(*plan.Plan) {}, ""},
		{func(p *plan.Plan) { p.Tasks[1].Status = plan.Complete }, "replaced-1"},
		{func(p *plan.Plan) { p.Tasks[0].Status = plan.Pending }, "replaced-2"},
		{func(p *plan.Plan) { p.PlannedBy = plan.FromAgent }, "replaced-3"},
		{func(p *plan.Plan) { p.Tasks[1].Origin = plan.FromPerson }, "replaced-4"},
		{func(p *plan.Plan) { p.Tasks[0].Notes = "Mind the cache" }, "replaced-5"},
	} {
		old := fresh.Clone()
		old.Title = "Old"
		c.work(&old)
		if err := s.Start(old, "old request"); err != nil {
			t.Fatal(err)
		}
		keptIn, err := s.Replace(fresh, "new request")
		if request, _ := s.Request(); err != nil || request != "new request" || (keptIn == "") != (c.want == "") {
			t.Fatalf("case %d: got %q, %v and the request %q", i, keptIn, err, request)
		}
		if c.want == "" {
			continue
		}
		kept, err := Open(keptIn).Load()
		if request, _ := Open(keptIn).Request(); err != nil || keptIn != filepath.Join(dir, c.want) || kept.Plan.Title != "Old" || request != "old request" {
			t.Errorf("case %d: %s has %q and %q, %v", i, keptIn, kept.Plan.Title, request, err)
		}
	}
}
