package action

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/plan"
)

func TestPlanningAgainKeepsProgress(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T1\n/baton add Tell the support team")
	w.run(w.EditBody(outsider, 1, "## Tasks\n\n- [x] Add a nightly mail job\n- [ ] Add a PDF preview\n- [ ] Implement a streaming CSV writer\n"))
	w.wantTasks("T3 complete Add a nightly mail job", "T5 pending Add a PDF preview",
		"T1 complete Implement a streaming CSV writer", "T4 pending Tell the support team")
	wantText(t, w.comment(1).Body, "Planned again: added T5; reworded T1; removed T2; took over the author's ticks for T3.")
}

func TestGroupedAsksKeepTheirTasksAndProgress(t *testing.T) {
	names := strings.Fields("limiter search billing mailer cache router parser logger queue wizard theme audit backup export import")
	body := func(names ...string) string {
		return "## Tasks\n- [ ] Implement the " + strings.Join(names, " module\n- [ ] Implement the ") + " module\n"
	}
	// places says for each ask which task has it, and how far that is.
	places := func(w *world) map[string]string {
		found := map[string]string{}
		for _, task := range w.plan().Tasks {
			for _, name := range names {
				if strings.Contains(fmt.Sprint(task.Quote, task.Steps), name) {
					found[name] += fmt.Sprint(task.ID, " ", task.Status)
				}
			}
		}
		return found
	}
	reversed := slices.Clone(names[:14])
	slices.Reverse(reversed)
	for name, c := range map[string]struct{ before, after []string }{
		"one past the limit": {names[:10], names[:11]},
		"far past it":        {names[:10], names},
		"one in front":       {names[1:], names},
		"reversed":           {names[:14], reversed},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.run(w.OpenIssue(maintainer, "Modules", body(c.before...)))
			w.say("/baton done T1 " + plan.ID(len(w.plan().Tasks)))
			before := places(w)
			s := w.run(w.EditBody(maintainer, 1, body(c.after...)))
			after := places(w)
			for _, ask := range c.after {
				if was := before[ask]; was != "" && after[ask] != was || was == "" && !strings.HasSuffix(after[ask], " pending") {
					t.Errorf("%s was in %q and is in %q", ask, was, after[ask])
				}
			}
			if tasks := len(w.plan().Tasks); tasks > 10 {
				t.Errorf("there are %d tasks", tasks)
			}
			w.wantNoWrite(func() { s.rerun().passed() })

			w.say("/baton plan", "max_subtasks=50")
			for ask, was := range after {
				if now := places(w)[ask]; strings.HasSuffix(was, "complete") != strings.HasSuffix(now, "complete") {
					t.Errorf("with room for all, %s went from %q to %q", ask, was, now)
				}
			}
		})
	}
}

func TestALateEventDoesNotPutOlderTextBack(t *testing.T) {
	w := newWorld(t)
	w.SetTick(0)
	opened := w.OpenIssue(outsider, exportTitle, exportBody)
	w.run(opened)
	older := w.EditBody(outsider, 1, exportBody+"- [ ] Add a PDF writer\n")
	w.run(w.EditBody(outsider, 1, exportBody+"- [ ] Add an audit log\n"))
	w.wantNoWrite(func() { w.run(older); w.run(opened) })
	wantText(t, w.comment(1).Body, "**T4** Add an audit log")
}

func TestDamagedStateIsRebuiltFromWhatIsVisible(t *testing.T) {
	w := planned(t, outsider)
	w.say("/baton done T1\n/baton skip T2\n/baton add Tell the *support* team\n/baton mode T3 review")
	c := w.comment(1)
	w.run(w.EditComment(maintainer, c.ID, c.Body[:60]+c.Body[64:]))
	w.wantTasks("T1 complete Add a CSV writer", "T2 skipped Add a download button", "T3 pending Add a nightly mail job",
		"T4 pending Tell the *support* team")
	wantText(t, w.comment(1).Body, "was damaged", "mail job · *review*")

	w.say("/baton done T3")
	if strings.Contains(w.comment(1).Body, "was damaged") || len(w.plan().Tasks) != 4 {
		t.Errorf("after the next change the comment is:\n%s", w.comment(1).Body)
	}
}

func TestNewerStateIsLeftAlone(t *testing.T) {
	w := planned(t, maintainer)
	c := w.comment(1)
	w.EditComment(maintainer, c.ID, strings.Replace(c.Body, "baton:plan v1", "baton:plan v2", 1))
	w.wantNoWrite(func() {
		wantText(t, w.say("/baton done T1\n/baton run").wantOutput("run_agent", "false").log, "newer version")
	})
}

func TestPullRequestPlanFollowsTheDiff(t *testing.T) {
	w := newWorld(t)
	w.run(w.OpenPull(maintainer, githubtest.NewPull{
		Title: "Add a CSV writer", Body: "- [x] Add the writer\n- [ ] Document the new flag\n",
		Files: githubtest.Files{"export/csv.go": "package export\n"},
	})).wantOutput("has_ready", "false")
	wantText(t, w.comment(1).Body, "- [x] **T3** Add the writer", "- [ ] **T1** Document the new flag", "export/csv.go")

	w.run(w.PushPull(maintainer, 1, githubtest.Files{"auth/token.go": "package auth\n"}))
	wantText(t, w.comment(1).Body, "/blob/"+w.Head("feature")+"/auth/token.go", "- [ ] **T1** Document the new flag")
}

func TestFilesAreLinkedAndOwnersNotPinged(t *testing.T) {
	w := newWorld(t)
	w.checkout(map[string]string{
		"go.mod": "module widgets\n", "CODEOWNERS": "/limit/ @acme/traffic\n", "mail/send.go": "package mail\n\nfunc Send() {}\n",
		"limit/bucket.go": "package limit\n\n// Take removes a token from the bucket.\nfunc (b *Bucket) Take() {}\n",
	})
	w.run(w.OpenIssue(outsider, "Bucket.Take panics when the bucket is empty", "It crashes in limit/bucket.go."))
	body := w.comment(1).Body
	wantText(t, body, "/blob/"+w.Env()["GITHUB_SHA"]+"/limit/bucket.go", "acme/traffic")
	if strings.Contains(body, "@acme") || strings.Contains(body, "actions/checkout") {
		t.Errorf("got:\n%s", body)
	}
	w.workspace = ""
	w.wantNoWrite(func() { w.run(w.Label(maintainer, 1, "in a job with no checkout")) })
}

func TestPullRequestModesComeFromTheBaseBranch(t *testing.T) {
	roomodes := func(slug string) string {
		return "customModes:\n- {slug: " + slug + ", name: N, roleDefinition: R, groups: [read]}\n"
	}
	w := newWorld(t)
	w.Push(githubtest.DefaultBranch, githubtest.Files{".roomodes": roomodes("trusted")})
	w.checkout(map[string]string{".roomodes": roomodes("planted")})
	opened := w.OpenPull(maintainer, githubtest.NewPull{Title: "Add modes", Files: githubtest.Files{".roomodes": roomodes("planted")}})
	for _, server := range []string{"lists the root", "does not"} {
		run, _, err := w.run(opened, "sidecar=true").folder().Run()
		must(t, err)
		if slugs := strings.Join(run.Modes.Slugs(), " "); !strings.Contains(slugs, "trusted") || strings.Contains(slugs, "planted") {
			t.Errorf("where the server %s, the agent's modes are %s", server, slugs)
		}
		w.Inject(githubtest.Fault{Path: "/contents", Status: http.StatusNotFound})
	}
}
