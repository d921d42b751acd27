package action

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
)

// plannedInCheckout is [planned] in a checkout of a Go module.
func plannedInCheckout(t *testing.T) *world {
	w := newWorld(t)
	w.checkout(map[string]string{"go.mod": "module reports\n", "login/session.go": "package login\n\nfunc ExpireSession() {}\n"})
	w.run(w.OpenIssue(maintainer, exportTitle, exportBody))
	return w
}

func (w *world) refineByAdding(title string) {
	w.say("/baton refine", withSidecar).agent(func(p *plan.Plan) {
		_, err := p.Add(plan.Task{Title: title, Mode: "code", Origin: plan.FromAgent}, w.Now())
		must(w.t, err)
	}).post().passed()
}

func TestAnAddedTaskGetsFilesAndTheCheck(t *testing.T) {
	const title = "Log each call of `ExpireSession`"
	for name, add := range map[string]func(*world){
		"by a comment": func(w *world) { w.say("/baton add " + title) },
		"by the input": func(w *world) { w.say("Please", "command=add "+title) },
		"by refine":    func(w *world) { w.refineByAdding(title) },
	} {
		t.Run(name, func(t *testing.T) {
			w := plannedInCheckout(t)
			add(w)
			if task := w.plan().Task("T4"); !slices.Equal(task.Files, []string{"login/session.go"}) || task.Check != "go test ./..." {
				t.Errorf("got the files %v and the check %q", task.Files, task.Check)
			}
			before := w.plan()
			if w.say("/baton plan"); !w.plan().Equal(before) {
				t.Errorf("planning again changed\n%+v\nto\n%+v", before, w.plan())
			}
		})
	}
}

func TestAnAskThatTheAgentAddedFirstIsListedOnce(t *testing.T) {
	w := plannedInCheckout(t)
	w.refineByAdding("Add a retry to the uploader")
	w.run(w.EditBody(maintainer, 1, exportBody+"- [ ] Add a retry for uploaders\n"))
	w.wantTasks("T1 pending Add a CSV writer", "T2 pending Add a download button", "T3 pending Add a nightly mail job",
		"T4 pending Add a retry to the uploader")
}

func TestALongNoteIsCutOnlyIfTheCommentHasNoRoom(t *testing.T) {
	for words, whole := range map[int]bool{500: true, 8000: false} {
		var note strings.Builder
		for range words {
			note.WriteString(rand.Text() + " ") // random, so that it does not compress
		}
		written := strings.TrimSpace(note.String())
		w := planned(t, maintainer)
		w.say("/baton refine", withSidecar).agent(func(p *plan.Plan) { p.Task("T1").Notes = written }).post().passed()
		if kept := w.plan().Task("T1").Notes; (kept == written) != whole || !strings.HasPrefix(kept, written[:7000]) {
			t.Errorf("of %d characters, %d were kept", len(written), len(kept))
		}
	}
}
