package action

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/lists"
)

const (
	scribeModes = "customModes:\n- {slug: scribe, name: Scribe, roleDefinition: You write., groups: [read]}\n"
	scribeBody  = "- [ ] [scribe] Describe `src/export.go`\n- [ ] Add a download button\n"
)

func TestCheckoutWithAPathBesideAnotherRepository(t *testing.T) {
	w := newWorld(t)
	origin := func(name string) string { return "[remote \"origin\"]\n\turl = https://github.com/" + name + "\n" }
	w.checkout(map[string]string{
		"a-tools/.git/config": origin("someone/tools"), "a-tools/src/export.go": "package other\n",
		"app/.git/config": origin(githubtest.Repository), "app/src/export.go": "package src\n", "app/.roomodes": scribeModes,
		"app/.github/ISSUE_TEMPLATE/task.md": "- [ ] Add a screenshot of the page\n",
	})
	s := w.run(w.OpenIssue(maintainer, exportTitle, scribeBody+"- [ ] Add a screenshot of the page\n"))
	wantText(t, s.log, "The checkout is in the folder app.")
	if tasks := w.plan().Tasks; len(tasks) != 2 || tasks[0].Mode != "scribe" || strings.Join(tasks[0].Files, " ") != "src/export.go" {
		t.Errorf("the tasks are %+v", tasks)
	}
	outputs := w.say("/baton run", "sidecar=true").Outputs()
	wantText(t, outputs["claude_args"], `"--repo","${GITHUB_WORKSPACE}/app"`, `"scribe":{`)
	wantText(t, outputs["prompt"], "in the folder `app`")
}

func TestModesThatASparseCheckoutLeavesOut(t *testing.T) {
	w := newWorld(t)
	files := githubtest.Files{".roomodes": scribeModes, "src/export.go": "package src\n"}
	head := w.Commit("main", "Add a mode", files)
	w.checkout(files)
	for _, args := range lists.Map([]string{
		"init", "add .", "-c user.name=Test -c user.email=test@example.com commit --no-gpg-sign -m Start", "sparse-checkout set --no-cone /src/",
	}, strings.Fields) {
		must(t, exec.Command("git", append([]string{"-C", w.workspace}, args...)...).Run())
	}
	s := w.prepare(w.OpenIssue(maintainer, exportTitle, scribeBody))
	s.Env["GITHUB_SHA"] = head
	w.execute(s).passed()
	if got := w.plan().Tasks[0].Mode; got != "scribe" {
		t.Errorf("the task's mode is %q", got)
	}
}
