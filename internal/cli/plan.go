package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/taskfile"
)

type planCommand struct {
	Source string   `arg:"" optional:"" name:"file" help:"A file, - for standard input, or the URL of an issue or pull request."`
	Title  string   `placeholder:"T" help:"The request's title. By default, its first heading or line."`
	Label  []string `placeholder:"L" sep:"none" help:"A label of the request. Repeat it for more."`
	PR     bool     `name:"pr" help:"Read the text as a pull request's description."`
	repoFlag
	MaxSubtasks int    `default:"10" help:"The most tasks to make. Further asks become steps."`
	Language    string `default:"auto" enum:"auto,en,ja" placeholder:"auto" help:"The language of the plan: auto, en or ja."`
	Spec        string `placeholder:"N" help:"Plan the checklist of a spec in the repository, given by its number or name."`
	Tag         string `placeholder:"TAG" help:"The tag to read from a Task Master file (default: its current one), and to write to one."`
	Format      string `default:"text" enum:"text,markdown,json,speckit,taskmaster" placeholder:"text" help:"One of text, markdown (the comment), json, speckit or taskmaster."`
	State       string `placeholder:"DIR" help:"Save the plan in this state folder, for \"baton mcp\" and \"baton tasks\"."`
	Save        bool   `help:"Save the plan in the repository's default state folder."`
}

func (planCommand) Help() string {
	return `It also reads the tasks.md of spec-kit, Kiro and OpenSpec, and a Task Master
tasks.json. For a private repository's issue, set GITHUB_TOKEN.

Examples:

    baton plan issue.md
    baton plan --title "Fix the typo in the README"
    baton plan https://github.com/OWNER/REPO/issues/12 --format markdown`
}

func (c *planCommand) Run(ctx context.Context, console Console) error {
	if c.MaxSubtasks < 1 || c.MaxSubtasks > planner.MaxSubtasksLimit {
		return usageError(fmt.Errorf("--max-subtasks is %d: give a number from 1 to %d", c.MaxSubtasks, planner.MaxSubtasksLimit))
	}
	repo, err := openRepo(c.Repo)
	if err != nil {
		return err
	}
	defer repo.Close()
	in, err := c.read(ctx, console)
	if err != nil {
		return err
	}
	in.Tag, in.Hints = c.Tag, c.hints(repo)
	in.Request.Templates = request.Templates(repo.FS())
	options := planner.Options{MaxSubtasks: c.MaxSubtasks, Language: c.Language, Modes: loadModes(repo, console), Now: time.Now()}
	made, err := pipeline.Pipeline{Root: c.Repo, History: c.history(console)}.Run(ctx, in, options)
	if err != nil {
		return err
	}
	if made.NoCheckout {
		console.say("baton: " + c.Repo + " has no files to search, so the plan has no places. Run it in a checkout, or give --repo.")
	}
	if c.Format != "text" && c.Format != "markdown" { // those two show them
		for _, warning := range made.Plan.Warnings {
			console.say("baton: warning: " + sanitize.Line(warning))
		}
	}
	if err := c.save(&made, in.Request, console); err != nil {
		return err
	}
	return printPlan(console.Out, &made.Plan, c.Format, c.Tag)
}

// hints say where the file is. A Task Master file belongs to the project whose .taskmaster
// folder holds it, which need not be the repository.
func (c *planCommand) hints(repo *os.Root) taskfile.Hints {
	var hints taskfile.Hints
	project := repo.FS()
	if _, err := os.Stat(c.Source); err == nil { // It may also be an address, or standard input.
		absolute, _ := filepath.Abs(c.Source)
		hints.Path = filepath.ToSlash(absolute)
	}
	if at := strings.LastIndex(hints.Path, "/"+taskfile.TaskMasterFolder+"/"); at >= 0 {
		project = os.DirFS(hints.Path[:at+1])
	}
	hints.CurrentTag = taskfile.CurrentTag(project)
	return hints
}

// history finds changes in the local clone. For an issue's URL it also asks GitHub for related issues.
func (c *planCommand) history(console Console) *pipeline.History {
	var source history.Source = history.Git{Dir: c.Repo}
	if api, _, err := connectTo(c.Source); err == nil {
		source = history.CloneAndGitHub{Git: history.Git{Dir: c.Repo}, GitHub: history.GitHub{Client: api}}
	}
	return &pipeline.History{Source: source, Failed: func(err error) {
		console.say("baton: the plan is made without some related changes or issues: " + sanitize.Line(err.Error()))
	}}
}

func (c *planCommand) save(made *pipeline.Result, r request.Input, console Console) error {
	if c.State == "" && !c.Save {
		return nil
	}
	dir, err := store.Dir(c.State, c.Repo)
	if err != nil {
		return err
	}
	text := r.Body
	if r.Title != "" {
		text = r.Title + "\n\n" + text
	}
	if len(text) > store.MaxRequestBytes {
		text = r.Title // only a task file is this large, and all of it is in the tasks
	}
	keptIn, err := store.Open(dir).Replace(made.Plan, text)
	if err == nil && keptIn != "" {
		console.say(fmt.Sprintf("baton: warning: this replaces a saved plan that has progress or edits. That plan is kept in %s: give that folder as --state to see it or to go on with it.", keptIn))
	}
	return err
}
