//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/sidecar/hook"
	"github.com/baton-action/baton/internal/store"
)

var widgets = githubtest.Files{
	"README.md":      "# Widgets\n",
	"src/limit.js":   "exports.limit = 10;\n",
	"docs/manual.md": "# Manual\n",
	// The check fails if it is given the job's token, and it leaves a by-product.
	"check.sh": "test -z \"$GITHUB_TOKEN\" || exit 1\ndate > report.out\nfor t in test/*.sh; do test ! -e $t || sh $t || exit 1; done\n",
	"Makefile": ".PHONY: test\ntest:\n\t@sh check.sh\n",
}

// A bench is a job whose sidecar was handed over with no GitHub involved.
type bench struct {
	*job
	place   sidecar.Place
	handoff sidecar.Handoff
}

// handOff makes a plan of one task for each mode, each after the one before.
func handOff(t *testing.T, work sidecar.Job, slugs ...string) bench {
	t.Helper()
	work.Plan = plan.Empty()
	for i, slug := range slugs {
		task := plan.Task{ID: plan.ID(i + 1), Title: "Some work", Mode: slug, Status: plan.Pending, Check: "sh check.sh"}
		if i > 0 {
			task.Dependencies = []string{plan.ID(i)}
		}
		work.Plan.Tasks = append(work.Plan.Tasks, task)
	}
	return handOffIn(t, widgets, work)
}

func handOffIn(t *testing.T, files githubtest.Files, work sidecar.Job) bench {
	t.Helper()
	b := bench{job: newRemote(t, files).newJob(t)}
	var err error
	b.place, err = sidecar.Locate("", func(name string) string { return map[string]string{"HOME": b.temp + "/_github_home"}[name] })
	must(t, err)
	b.place.Program = batonProgram
	b.handoff, err = sidecar.HandOff(b.place, work)
	must(t, err)
	return b
}

func (b bench) start(allow string) *session {
	b.t.Helper()
	return b.agent(map[string]string{"claude_args": b.handoff.ClaudeArgs, "prompt": sidecar.WithTriggerPhrase(b.handoff.Prompt, sidecar.NewTriggerPhrase())}, allow)
}

func (b bench) state() store.State {
	b.t.Helper()
	state, err := store.Open(b.place.StateDir()).Load()
	must(b.t, err)
	return state
}

func (b bench) task(id string) plan.Task {
	b.t.Helper()
	state := b.state()
	return *state.Plan.Task(id)
}

// everything is the widest rule, so that every refusal is the hook's.
const everything = `--allowedTools "Bash,Edit,Write,NotebookEdit"`

func TestArchitectIsRefusedSourceAndAllowedADocument(t *testing.T) {
	b := handOff(t, sidecar.Job{Command: store.CommandRun}, mode.Architect)
	b.run(b.command("ln", "-s", "../src/new.js", "docs/link.md"))
	s := b.start(everything)

	wantIn(t, s.write("src/own.js", "x"), "The architect mode may not edit src/own.js")
	wantIn(t, s.bash("git status && touch src/new.js"), "The architect mode may not run this")
	s.delegate("T1", mode.Architect)
	if s.offers("Bash") || !s.offers("Grep") || !s.offers("mcp__orchestration__get_task") {
		t.Errorf("the architect has %v", s.Tools)
	}
	for _, path := range []string{"src/new.js", "docs/../src/new.js", "docs/link.md"} {
		wantIn(t, s.write(path, "x"), "The architect mode may not edit src/new.js", "Markdown files")
	}
	wantIn(t, s.write("../outside.md", "x"), "outside the checkout")
	wantIn(t, s.write(b.place.StateDir()+"/notes.md", "x"), "state folder is closed")
	wantIn(t, s.write("docs/design.md", "# Design\n"), "created successfully")
	s.say("Designed.")

	wantIn(t, s.tick("T1", "Designed."), "uncommitted: docs/design.md")
	s.deliver(b.job, "T1", "docs/design.md")
	s.call("mcp__orchestration__update_task", object{"task_id": "T1", "status": "complete", "commit": "1234567", "branch": "made-up"})
	s.finish()

	if got := b.git("status", "--short"); got != "?? docs/link.md" {
		t.Errorf("the checkout has %q", got)
	}
	task := b.task("T1")
	if got, want := fmt.Sprint(task.Status, task.ChangedFiles, task.Branches, task.Commits), fmt.Sprint(plan.Complete, true, []string{b.branch}, []string{b.git("rev-parse", "HEAD")}); got != want {
		t.Errorf("T1 has %s, want %s", got, want)
	}
	if want := 7 * turnTokens; task.TokensUsed != want || task.Duration == 0 {
		t.Errorf("T1 took %d tokens and %d ms, want %d tokens", task.TokensUsed, task.Duration, want)
	}
}

func TestRefusedGuessOfACheckBlocksNothing(t *testing.T) {
	b := handOff(t, sidecar.Job{Command: store.CommandRun}, mode.Code)
	s := b.start("")
	s.write("src/new.js", "x")
	wantIn(t, s.bash("sh check.sh"), "requires approval") // the hook grants nothing
	s.finishTask("The check was refused.", "T1")
	s.finish()
	if task := b.task("T1"); task.Status != plan.Complete || task.Verification != plan.Unchecked {
		t.Errorf("T1 is %s and %s", task.Status, task.Verification)
	}
}

func TestStopSendsTheAgentBackAFewTimes(t *testing.T) {
	s := handOff(t, sidecar.Job{Command: store.CommandRun}, mode.Code).start("")
	for range hook.MaxStopsWithoutProgress {
		wantIn(t, s.say("I am done."), "still open: T1")
	}
	s.finish()
}

func TestRefineEditsNothing(t *testing.T) {
	b := handOff(t, sidecar.Job{Command: store.CommandRefine, Guidance: "Mind the cache."}, mode.Code)
	s := b.start(everything)
	wantIn(t, s.context(), "Mind the cache.")
	wantIn(t, s.bash("git log --format=%H | head -1"), b.git("rev-parse", "HEAD"))
	for _, agent := range []string{"", mode.Code, "general-purpose"} {
		if agent != "" {
			s.call("Agent", object{"subagent_type": agent, "description": "Look", "prompt": "Look around."})
		}
		wantIn(t, s.write("src/new.js", "x"), "may not edit files")
		wantIn(t, s.bash("echo x > src/new.js"), "may not run this")
		wantIn(t, s.bash("git rm README.md"), "may not stage")
		if agent != "" {
			s.say("Looked.")
		}
	}
	s.call("mcp__orchestration__set_plan", object{"tasks": []object{{"id": "T1", "title": "Raise the limit", "mode": "code"}}})
	s.finish()
	if status, title := b.git("status", "--short"), b.task("T1").Title; status != "" || title != "Raise the limit" {
		t.Errorf("the checkout has %q, and T1 is %q", status, title)
	}
}

func TestPlainSessionIsUnhindered(t *testing.T) {
	b := handOff(t, sidecar.Job{}, mode.Code)
	s := b.start(everything)
	wantIn(t, s.call("mcp__orchestration__list_tasks", object{}), "Some work")
	wantIn(t, s.write("src/new.js", "x"), "created successfully")
	wantIn(t, s.bash("id -u"), fmt.Sprint(runnerUser))
	s.call("Agent", object{"subagent_type": "general-purpose", "description": "Help", "prompt": "Help."})
	wantIn(t, s.write("src/other.js", "x"), "created successfully")
	s.say("Helped.")
	var usage struct{ Agent struct{ Current int } }
	if s.baton("get_context_usage", object{}, &usage); usage.Agent.Current != inputTokens {
		t.Errorf("the model's context is said to be %d", usage.Agent.Current)
	}
	s.finish() // though T1 is open
}

func TestMissingBinaryRefusesCalls(t *testing.T) {
	b := handOff(t, sidecar.Job{Command: store.CommandRun}, mode.Code)
	s := b.start(everything)
	must(t, os.Remove(filepath.Join(b.place.Dir, "baton")))
	wantIn(t, s.write("src/new.js", "x"), "not found")
	s.finish()
	if status := b.git("status", "--short"); status != "" {
		t.Errorf("the checkout has %q", status)
	}
}

func TestCustomModesSurviveShellQuoteAndTheSizeLimit(t *testing.T) {
	const awkward = "It's \"$HOME\" \\' `a` (b|c) && <d>; *\n# not a comment \ue000 日本語 🎺 \\"
	onlyText := []mode.Grant{{Group: mode.Read}, {Group: mode.Edit, FileRegex: `\.txt$`}}
	b := handOff(t, sidecar.Job{Command: store.CommandRun, Modes: mode.Builtin().With([]mode.Mode{
		{Slug: "scribe", RoleDefinition: awkward, Model: "haiku", Groups: onlyText},
		{Slug: "bard", RoleDefinition: "You sing. " + strings.Repeat("La la la. ", sidecar.MaxArgsBytes/10), Groups: onlyText},
	})}, "scribe", "bard")
	if diff := cmp.Diff(b.handoff.Args, b.split(b.handoff.ClaudeArgs)); diff != "" {
		t.Fatal(diff)
	}
	s := b.start(everything)
	s.delegate("T1", "scribe")
	wantIn(t, textOf(s.System), awkward)
	wantIn(t, s.Model, "haiku")
	s.say("Nothing to write.")
	s.tick("T1", "Nothing to write.")

	s.delegate("T2", "bard")
	wantIn(t, s.context(), "SubagentStart", "You sing.")
	wantIn(t, s.write("song.js", "x"), "The bard mode may not edit song.js")
	wantIn(t, s.write("song.txt", "x"), "created successfully")
}

func TestLaptop(t *testing.T) {
	j := newRemote(t, widgets).newJob(t)
	must(t, os.WriteFile(j.home+"/issue.md", []byte("# Limits\n\n- [ ] Raise the limit in src/limit.js to 20\n"), 0o644))
	j.run(j.command(batonProgram, "plan", j.home+"/issue.md", "--state", j.home+"/my state"))
	s := startSession(t, j.command(batonProgram, "claude", "--state", j.home+"/my state", "--check", "make test", "run", "T1", "--", "--print", "--permission-mode", "acceptEdits"), nil)
	wantIn(t, s.context(), "task T1 of Baton's plan", "Do not push")
	wantIn(t, s.call("Grep", object{"pattern": "limit", "path": j.workspace + "/src"}), "limit.js")
	wantOut(t, s.call("Grep", object{"pattern": "Limits", "path": j.home, "output_mode": "content"}), "# Limits")
	s.editLimit("10", "20")
	if done := s.finishTask("Raised it.", "T1"); !done.Check.Passed || done.Commit != j.git("rev-parse", "HEAD") || strings.Contains(j.git("ls-remote"), done.Commit) {
		t.Errorf("the work is not checked and committed, or it is pushed: %+v", done)
	}
	s.finish()
	wantIn(t, j.run(j.command(batonProgram, "tasks", "--state", j.home+"/my state", "--format", "json")), `"summary": "Raised it."`)
	if _, bound, err := store.Open(j.home + "/my state").Run(); bound || err != nil {
		t.Errorf("the run outlived its session: %v", err)
	}
}
