package hook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// taskArguments are what the hooks need of the arguments of Baton's own tools.
// Their types are loose, since it is the server that explains a wrong one.
type taskArguments struct {
	ID     any `json:"task_id"`
	Status any `json:"status"`
	Claim  any `json:"claim"`
	Files  any `json:"files"`
	Mode   any `json:"mode"`
}

// task returns the task that the arguments name, or nil.
func (a taskArguments) task(state *store.State) *plan.Task {
	id := strings.ToUpper(strings.TrimSpace(fmt.Sprint(a.ID)))
	return state.Plan.Task("T" + strings.TrimPrefix(id, "T"))
}

// beforeOwnTool brings the state up to date before the server acts on it.
func (c *call) beforeOwnTool() error {
	args, err := arguments[taskArguments](c.input)
	switch {
	case err != nil:
		return err
	case c.Tool == contextUsage && !c.inSubagent():
		return c.folder.Update(func(state *store.State) error {
			state.Agent.Transcript, state.Agent.ContextWindow = c.Transcript, c.Context.Size
			return nil
		})
	case c.Tool == updateTask && args.Status == string(plan.Complete):
		return c.beforeCompletion(args)
	case c.Tool == updateTask, c.Tool == boomerang:
		// A failure here must not keep the agent from reporting a task as blocked.
		_ = c.record(noChange)
	}
	return nil
}

// beforeCompletion refuses to let a run's task be called complete when it is not.
func (c *call) beforeCompletion(args taskArguments) error {
	var refusal error
	err := c.record(func(state *store.State, ledger *store.Ledger) error {
		t := args.task(state)
		if t == nil {
			return nil
		}
		if c.gitErr != nil && c.run.Command != "" {
			return c.gitErr
		}
		countTokens(state)
		work := workOf(state, ledger, t.ID)
		adopt(work, ledger)
		switch {
		case c.run.Command != store.CommandRun:
		case checkRefused(state, t):
			refusal = deny("%s is not complete, since its check was not allowed to run. If it was not tried exactly as `%s`, have the subagent do so. "+
				"Otherwise set the task to blocked, and name the missing rule in its summary: %s", t.ID, t.Check, rules(t))
		case c.run.MustPush && len(work.Uncommitted) > 0:
			refusal = deny("%s is not complete while these files of its are uncommitted: %s. Commit and push them, then call update_task again. "+
				"If they are only by-products, have the task's subagent remove them.", t.ID, listed(work.Uncommitted))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return refusal
}

// listed names the first few items, and counts the rest.
func listed(items []string) string {
	const most = 12
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// afterTool records what a call did.
func (c *call) afterTool() (output, error) {
	switch c.Tool {
	case "Bash":
		return output{}, c.afterCommand()
	case "Agent", "Task":
		return output{}, c.afterLaunch()
	case commitFiles, deleteFiles:
		return output{}, c.afterSignedCommit()
	case updateTask:
		return c.afterUpdate()
	}
	return output{}, nil
}

// afterCommand records a commit at once, so that a run which is cut off still
// leaves the branch to go on from.
func (c *call) afterCommand() error {
	args, err := arguments[commandArguments](c.input)
	if err != nil {
		return err
	}
	state, err := c.folder.Load()
	if err != nil {
		return err
	}
	t, err := c.thread(&state)
	if err != nil {
		return err
	}
	if err := c.noteCheck(t, &state, args.Command, true); err != nil || !strings.Contains(args.Command, "commit") {
		return err
	}
	return c.record(noChange)
}

// afterSignedCommit records a commit that the Claude Code Action made through
// GitHub's API. Git knows nothing of it, not even its branch.
func (c *call) afterSignedCommit() error {
	args, err := arguments[struct{ Files, Paths []string }](c.input)
	if err != nil {
		return err
	}
	// The result is JSON in a string, inside a shape that varies. The commit's id comes first.
	id := regexp.MustCompile(`sha\\?":\s*\\?"([0-9a-f]{40,64})\\?"`).FindSubmatch(c.Response)
	if id == nil {
		return nil
	}
	made := commit{id: string(id[1])}
	for _, path := range append(args.Files, args.Paths...) {
		meanings, _ := c.meanings(path) // the tool has just used the path
		for _, target := range meanings {
			if rel, inside := within(c.root, target); inside {
				made.files = append(made.files, rel)
			}
		}
	}
	slices.Sort(made.files)
	return c.record(func(state *store.State, ledger *store.Ledger) error {
		c.credit(state, ledger, made, "")
		for _, work := range ledger.Work {
			work.Uncommitted = slices.DeleteFunc(work.Uncommitted, made.holds)
		}
		return nil
	})
}

// afterUpdate corrects what the model reported, and reminds it to push.
func (c *call) afterUpdate() (output, error) {
	args, err := arguments[taskArguments](c.input)
	if err != nil {
		return output{}, err
	}
	var reminder string
	err = c.record(func(state *store.State, ledger *store.Ledger) error {
		if t := args.task(state); t != nil && t.Status == plan.Blocked && checkRefused(state, t) {
			nameMissingRules(state, t)
		}
		if args.Status == string(plan.Complete) {
			reminder = c.pushReminder(state, ledger)
		}
		return nil
	})
	return c.tell(reminder), err
}
