package hook

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mcpserver"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// taskArguments are what the hooks need of the arguments of Baton's own tools.
type taskArguments struct {
	ID     string      `json:"task_id"`
	IDs    []string    `json:"task_ids"`
	Status plan.Status `json:"status"`
	Claim  bool        `json:"claim"`
	Files  *[]string   `json:"files"`
	Mode   *string     `json:"mode"`
}

// taskArguments reads the call as the server will, in whichever spelling the client sent it. It
// passes over an argument of the wrong type, because the server refuses that with a better error.
func (c *call) taskArguments(state *store.State) (args taskArguments) {
	if read, err := mcpserver.ConvertArguments(strings.TrimPrefix(c.input.Tool, ServerRule+"__"), c.input.Arguments, &state.Plan); err == nil {
		_ = json.Unmarshal(read, &args) // It still decodes the other arguments.
	}
	return args
}

// task returns the task that the arguments name, or nil.
func (a taskArguments) task(state *store.State) *plan.Task { return state.Plan.Lookup(a.ID) }

// tasks returns those of the tasks in task_ids that exist.
func (a taskArguments) tasks(state *store.State) []*plan.Task {
	return lists.Filter(lists.Map(a.IDs, state.Plan.Lookup), func(t *plan.Task) bool { return t != nil })
}

// beforeBatonTool brings the state up to date before the server acts on it.
func (c *call) beforeBatonTool(args taskArguments) error {
	switch {
	case c.input.Tool == contextUsage && !c.input.inSubagent():
		return c.store.Update(func(state *store.State) error {
			state.Agent.Transcript, state.Agent.ContextWindow = c.input.Transcript, c.input.Context.Size
			return nil
		})
	case c.input.Tool == updateTask && args.Status == plan.Complete:
		return c.beforeCompletion(args)
	case c.input.Tool == updateTask, c.input.Tool == boomerang:
		// A failure here must not keep the agent from reporting a task as blocked.
		_ = c.updateLedger(noChange)
	}
	return nil
}

// beforeCompletion records the task's work, and refuses the call if the task is not complete.
func (c *call) beforeCompletion(args taskArguments) error {
	var refusal error
	err := c.updateLedger(func(state *store.State, ledger *store.Ledger) error {
		t := args.task(state)
		if t == nil {
			return nil
		}
		if c.gitErr != nil && c.run.Command != "" {
			return c.gitErr
		}
		state.CountTokens()
		work := workOf(state, ledger, t.ID)
		takeUnattributed(work, ledger)
		// With a check, the server commits the task's files itself.
		if c.run.Command == store.CommandRun && c.run.MustPush && c.run.Check == "" {
			refusal = checkCommitted(t, work)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return refusal
}

// maxListed is how many files or tasks a message names.
const maxListed = 12

func checkCommitted(t *plan.Task, work *store.Work) error {
	if (plan.Completion{Uncommitted: work.Uncommitted}).Check() == nil {
		return nil
	}
	return deny("%s is not complete while these files are uncommitted: %s. Commit and push them with finish_task, which also completes it. "+
		"If they are only by-products, remove them.", t.ID, shorten.List(work.Uncommitted, maxListed))
}

// afterTool records what a call did.
func (c *call) afterTool() (output, error) {
	switch c.input.Tool {
	case "Bash":
		return output{}, c.afterCommand()
	case "Agent", "Task":
		return c.afterLaunch()
	case commitFiles, deleteFiles:
		return output{}, c.afterSignedCommit()
	case updateTask:
		return c.afterUpdate()
	}
	return output{}, nil
}

// afterCommand records a commit at once, so that the next run knows the branch
// even if this one is cancelled.
func (c *call) afterCommand() error {
	args, err := arguments[commandArguments](c.input)
	if err != nil || !strings.Contains(args.Command, "commit") {
		return err
	}
	return c.updateLedger(noChange)
}

// afterSignedCommit records a commit that the Claude Code Action signed through
// GitHub's API. The local repository does not have it.
func (c *call) afterSignedCommit() error {
	args, err := arguments[struct{ Files, Paths []string }](c.input)
	if err != nil {
		return err
	}
	// The result is JSON in a string, and its other fields vary. The commit's id comes first.
	id := regexp.MustCompile(`sha\\?":\s*\\?"([0-9a-f]{40,64})\\?"`).FindSubmatch(c.input.Response)
	if id == nil {
		return nil
	}
	signed := gate.Commit{ID: string(id[1])}
	for _, path := range append(args.Files, args.Paths...) {
		resolved, _ := c.resolvePath(path) // The tool has just used the path, so it is valid.
		for _, target := range resolved {
			if rel, inside := relativeTo(c.root, target); inside {
				signed.Files = append(signed.Files, rel)
			}
		}
	}
	return c.updateLedger(func(state *store.State, ledger *store.Ledger) error {
		c.attributeCommit(state, ledger, signed, "")
		state.Gate.Signed.Add(signed.ID, signed.Files, c.repo().Signature)
		for _, work := range ledger.Work {
			work.Uncommitted = slices.DeleteFunc(work.Uncommitted, signed.Changes)
		}
		return nil
	})
}

// afterUpdate corrects what the model reported, and reminds it to push.
func (c *call) afterUpdate() (output, error) {
	var reminder string
	err := c.updateLedger(func(state *store.State, ledger *store.Ledger) error {
		if c.taskArguments(state).Status == plan.Complete {
			reminder = c.pushReminder(state, ledger)
		}
		return nil
	})
	return c.input.addContext(reminder), err
}
