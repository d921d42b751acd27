package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/workflow"
)

type initCommand struct {
	Claude bool   `help:"Let Claude Code write plans and do tasks, with a check, a budget and a draft pull request."`
	Repo   string `default:"." placeholder:"DIR" help:"A folder of the repository (default: the working folder)."`
	Uses   string `placeholder:"OWNER/baton@REF" help:"The copy of Baton that the workflow runs (default: the one that released this binary)."`
	Check  string `placeholder:"COMMAND" help:"The test command, with --claude (default: detected from the repository's files)."`
	Print  bool   `help:"Print the workflow, and write nothing."`
}

func (c *initCommand) Run(console Console) error {
	options := workflow.Options{Uses: cmp.Or(c.Uses, releasedAction(releaseRepository, release)), Claude: c.Claude, Check: c.Check}
	if err := options.Validate(); err != nil {
		return usageError(err)
	}
	setup, err := workflow.Detect(c.Repo, options)
	if err != nil {
		return err
	}
	text := setup.Workflow.String()
	if !c.Print {
		if text, err = setup.Write(); err != nil {
			return err
		}
	}
	_, err = fmt.Fprint(console.Out, text)
	return err
}

// releaseRepository is set by the linker in a release build, as in "acme/baton".
var releaseRepository string

// releasedAction names a release as a workflow's step does: by its major tag, which a
// pre-release does not have. It returns "" for a binary that is no release.
func releasedAction(repository, version string) string {
	if repository == "" || version == "" {
		return ""
	}
	if !strings.Contains(version, "-") {
		version, _, _ = strings.Cut(version, ".")
	}
	return repository + "@" + version
}
