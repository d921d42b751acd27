package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/sanitize"
)

type modesCommand struct {
	repoFlag
	Format string `default:"text" enum:"text,json" placeholder:"text" help:"One of text or json."`
}

func (c *modesCommand) Run(console Console) error {
	repo, err := openRepo(c.Repo)
	if err != nil {
		return err
	}
	defer repo.Close()
	modes := loadModes(repo, console)
	if c.Format == "json" {
		return printJSON(console.Out, struct {
			Modes mode.Set `json:"modes"`
		}{modes})
	}
	table := tabwriter.NewWriter(console.Out, 0, 0, 2, ' ', 0) // It writes nothing before Flush.
	_, _ = fmt.Fprintln(table, "MODE\tFOR\tMAY")
	for _, m := range modes {
		purpose := cmp.Or(m.Description, m.Name)
		if m.Custom {
			purpose += " (" + roomodes.File + ")"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", m.Slug, sanitize.Line(purpose), sanitize.Line(permissions(m)))
	}
	return table.Flush()
}

func permissions(m mode.Mode) string {
	words := map[mode.Group]string{
		mode.Read: "read", mode.Edit: "edit", mode.Command: "run commands", mode.Modes: "delegate",
		mode.GitRead: "read git's history", mode.GitWrite: "commit and push",
	}
	var parts []string
	for _, grant := range m.Groups {
		switch word := words[grant.Group]; {
		case word == "":
		case grant.FileRegex != "" && grant.Description != "":
			parts = append(parts, word+" "+grant.Description)
		case grant.FileRegex != "":
			parts = append(parts, word+" /"+grant.FileRegex+"/")
		default:
			parts = append(parts, word)
		}
	}
	return strings.Join(parts, "; ")
}

func loadModes(repo *os.Root, console Console) mode.Set {
	warnOfLeftOutModes(repo.Name(), console)
	modes, warnings := roomodes.Load(repo.FS())
	for _, warning := range warnings {
		console.say("baton: warning: " + sanitize.Line(warning.String()))
	}
	return modes
}

// warnOfLeftOutModes says so if the repository has modes that a sparse checkout leaves out.
func warnOfLeftOutModes(root string, console Console) {
	tree, err := checkout.Open(root)
	if err != nil {
		return // The command reports a root that it cannot open.
	}
	defer tree.Close()
	if !tree.Has(roomodes.File) && tree.MayHave(roomodes.File) {
		console.say("baton: warning: the sparse checkout leaves out .roomodes, so its modes and their limits do not apply. " +
			"To use them, run: git sparse-checkout add '/.roo*'")
	}
}
