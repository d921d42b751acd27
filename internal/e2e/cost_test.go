//go:build e2e && linux

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github/githubtest"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// trimmedTools is the line with which the README's workflow trims Claude Code's tools.
const trimmedTools = `--tools Bash,Read,Edit,Write,Glob,Grep,Agent,ToolSearch --disable-slash-commands`

// actionPromptTokens is the size of the Claude Code Action's own prompt at commit 24dcd50c, without the issue.
const actionPromptTokens = 2600

// A workload is a request, and what the scripted model does for each of its tasks.
type workload struct {
	name  string
	tasks []scriptedTask
	// sameTools and trimmed are the targets, as multiples of the price of plain Claude Code.
	sameTools, trimmed float64
}

// A scriptedTask is done in one turn for the search, each read and each edit, and one for the check.
type scriptedTask struct {
	plan.Task
	searches bool
	reads    []string
	// edits are lines to add to the last file that was read.
	edits []string
}

func workloads() []workload {
	edits := func(n int, name string) (lines []string) {
		for i := range n {
			lines = append(lines, fmt.Sprintf("function %s%d(order, limit) {\n  if (order.items.length > limit) {\n    throw new RangeError(`too many items: ${order.items.length}`);\n  }\n  return order.items.slice(0, limit);\n}", name, i))
		}
		return lines
	}
	task := func(slug, title string, after ...string) plan.Task {
		return plan.Task{Title: title, Mode: slug, Dependencies: after}
	}
	reproduce := task(mode.Debug, "Reproduce it in a failing test")
	reproduce.Key = plan.ReproduceKey
	ten := workload{name: "ten tasks of eight turns", sameTools: 0.85, trimmed: 0.70}
	for i := range 10 {
		file := func(part string) string { return fmt.Sprintf("src/area%d/%s.js", i, part) }
		ten.tasks = append(ten.tasks, scriptedTask{
			task(mode.Code, fmt.Sprintf("Enforce the limit on orders in area %d", i)), true,
			[]string{file("routes"), file("model"), file("service")}, edits(3, "limit"),
		})
	}
	return []workload{
		{"a small bug", []scriptedTask{
			{reproduce, true, []string{"src/order.js", "test/order.test.js"}, []string{"// needs: cure\n" + edits(1, "test")[0]}},
			{task(mode.Code, "Fix it", "T1"), false, []string{"src/order.js"}, edits(1, "cure")},
		}, 1.05, 0.80},
		{"a five-task feature", []scriptedTask{
			{task(mode.Code, "Add a limit to the settings"), true, []string{"src/settings.js"}, edits(1, "setting")},
			{task(mode.Code, "Refuse an order that is over the limit", "T1"), false, []string{"src/order.js"}, edits(2, "refuse")},
			{task(mode.Code, "Show the limit in the cart", "T1"), false, []string{"src/cart.js"}, edits(1, "show")},
			{task(mode.Test, "Test orders at and over the limit", "T2", "T3"), false, []string{"test/order.test.js"}, edits(1, "test")},
			{task(mode.Docs, "Document the limit", "T2", "T3"), false, []string{"docs/orders.md"}, edits(1, "example")},
		}, 1.05, 0.80},
		ten,
	}
}

// files returns the repository. Each file that is read has about 1,500 tokens.
func (w workload) files() githubtest.Files {
	files := githubtest.Files{
		"Makefile": ".PHONY: test\ntest:\n\t@sh check.sh\n",
		"check.sh": `if grep -rqs "needs: cure" test && ! grep -rq cure src; then echo "not ok 7 - refuses an order over the limit"; exit 1; fi; echo "ok 7 tests"`,
	}
	for _, task := range w.tasks {
		for _, path := range task.reads {
			text := "// " + path + "\n"
			for i := range 24 {
				text += fmt.Sprintf("function step%d(order) {\n  const total = order.items.reduce((sum, item) => sum + item.price * item.count, %d);\n  return { ...order, total, updated: Date.now() };\n}\n\n", i, i)
			}
			files[path] = text + "// end of file\n"
		}
	}
	return files
}

// request returns an issue of about 250 tokens, with a line for each task.
func (w workload) request() string {
	text := "# Orders have no limit\n\n" + strings.Repeat("An order with very many items makes the cart time out, and the customer sees an empty page. ", 10) + "\n\n"
	for _, task := range w.tasks {
		text += "- " + task.Title + "\n"
	}
	return text
}

// actionPrompt stands in for the Claude Code Action's prompt, which has the issue in it.
func (w workload) actionPrompt() string {
	const sentence = "You were tagged on an issue, and this sentence takes the place of your instructions. "
	return strings.Repeat(sentence, actionPromptTokens/window.Count(strings.TrimSpace(sentence))) + "\n\n" + w.request()
}

// do makes the task's reads and edits. It reads no file twice in one context.
func (task scriptedTask) do(s *session) {
	if task.searches {
		s.call("Grep", object{"pattern": "function step1\\(", "path": s.cmd.Dir + "/" + task.reads[0], "output_mode": "content"})
	}
	var path string
	for _, name := range task.reads {
		if path = s.cmd.Dir + "/" + name; !strings.Contains(s.context(), "// "+name) {
			wantIn(s.t, s.call("Read", object{"file_path": path}), "end of file")
		}
	}
	for _, lines := range task.edits {
		wantIn(s.t, s.call("Edit", object{"file_path": path, "old_string": "// end of file", "new_string": lines + "\n\n// end of file"}), "updated")
	}
}

const summary = "Added the limit, which throws a RangeError that names the number of items."

// plain is Claude Code with only the issue. It runs the check after each task, and commits and
// pushes once, in one turn, which is the cheapest that it can do.
func (w workload) plain(t *testing.T) *meter {
	j := newRemote(t, w.files()).newJob(t)
	j.meter, j.actionPrompt = newMeter(), w.actionPrompt()
	s := j.agent(nil, `--allowedTools "Bash(make test:*)"`)
	for _, task := range w.tasks {
		task.do(s)
		wantIn(t, s.bash("make test"), "ok 7")
	}
	wantIn(t, s.bash(`git add -A && git commit -m "`+summary+`" && `+j.pushScript()+" origin "+j.branch), "-> "+j.branch)
	s.finish()
	return j.meter
}

var delegation = regexp.MustCompile(`subagent_type \\?"(\w+)\\?" and the prompt \\?"(T\d+)`)

// baton finishes each task where plain runs the check, and delegates when Baton says so.
func (w workload) baton(t *testing.T, options string) *meter {
	work := sidecar.Job{Command: store.CommandRun, Request: w.request(), Plan: plan.Empty(), Settings: sidecar.Settings{Check: "make test"}}
	work.Plan.Title = "Orders have no limit"
	for i, task := range w.tasks {
		path := task.reads[len(task.reads)-1]
		task.ID, task.Status, task.Files = plan.ID(i+1), plan.Pending, []string{path}
		task.Places = []plan.Place{{Path: path, Start: 7, End: 10, Name: "step1", Reason: "adds up the items, which the issue names"}}
		work.Plan.Tasks = append(work.Plan.Tasks, task.Task)
	}
	b := handOffIn(t, w.files(), work)
	b.meter, b.actionPrompt = newMeter(), w.actionPrompt()
	s := b.start(options)
	for i, task := range w.tasks {
		order := delegation.FindStringSubmatch(s.news())
		if order != nil {
			s.launch(order[1], order[2])
		}
		task.do(s)
		if id := plan.ID(i + 1); !slices.Equal(s.finishTask(summary, id).Finished, []string{id}) {
			t.Fatalf("%s was refused: %s", id, s.news())
		}
		if order != nil {
			s.say("The task is finished.")
		}
	}
	s.finish()
	return b.meter
}

// TestCost compares the price of a run with that of plain Claude Code, for the same reads and edits.
func TestCost(t *testing.T) {
	for _, w := range workloads() {
		t.Run(w.name, func(t *testing.T) {
			plain := w.plain(t)
			t.Logf("plain: %.0f in %d turns", plain.price, plain.turns)
			for _, column := range []struct {
				name, options string
				target        float64
			}{{"the same tools", "", w.sameTools}, {"trimmed tools", trimmedTools, w.trimmed}} {
				run := w.baton(t, column.options)
				ratio := run.price / plain.price
				t.Logf("Baton with %s: %.0f in %d turns, %.2f of plain", column.name, run.price, run.turns, ratio)
				if ratio > column.target {
					t.Errorf("that is over the target of %.2f", column.target)
				}
			}
		})
	}
}
