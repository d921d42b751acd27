package cli

import "github.com/baton-action/baton/internal/store"

type tasksCommand struct {
	State  string `placeholder:"DIR" help:"The state folder (default: the repository's, under your own state folder)."`
	Repo   string `default:"." placeholder:"DIR" help:"Any folder of the repository whose state folder to read (default: the working folder)."`
	Format string `default:"text" enum:"text,markdown,json,speckit,taskmaster" placeholder:"text" help:"One of text, markdown, json, speckit or taskmaster."`
	Tag    string `placeholder:"TAG" help:"The tag to write to a Task Master file."`
}

func (c *tasksCommand) Run(console Console) error {
	dir, err := store.Dir(c.State, c.Repo)
	if err != nil {
		return err
	}
	state, err := store.Open(dir).Load()
	if err != nil {
		return err
	}
	if len(state.Plan.Tasks) == 0 {
		console.say("baton: " + dir + " has no tasks. Save a plan there with \"baton plan --save\" or --state.")
		if c.Format == "text" {
			return nil
		}
	}
	return printPlan(console.Out, &state.Plan, c.Format, c.Tag)
}
