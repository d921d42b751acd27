package comment

import (
	"cmp"
	"strconv"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
)

// A PullReport says how a run's code got into the plan's pull request, or why it did not.
type PullReport struct {
	// Number is zero if no pull request could be opened. Branch is its head, and Base the branch that it is for.
	Number       int
	Branch, Base string
	// Opened is set if this run opened it, and NotDraft if the repository refused a draft.
	Opened, NotDraft bool
	// Conflicts names the branches that conflict with Branch.
	Conflicts []string
	// Forbidden is set if the repository does not let workflows open pull requests.
	Forbidden bool
	// Failure is the text of any other error.
	Failure string
}

// pullRequest links the pull request, and says what a person has to do about it.
func (r *reportRenderer) pullRequest() string {
	say := func(key string, values ...string) string {
		return message.Catalog(r.Plan.Language).Text("pull.report."+key, values...)
	}
	pull := r.Pull
	var blocks []string
	switch link := r.site.pullLink(pull.Number); {
	case pull.Opened && pull.NotDraft:
		blocks = append(blocks, say("opened_ready", link))
	case pull.Opened:
		blocks = append(blocks, say("opened", link))
	case pull.Number != 0:
		blocks = append(blocks, say("existing", link))
	}
	for _, branch := range lists.First(pull.Conflicts, maxListItems) {
		blocks = append(blocks, say("conflict", Code(branch), Code(pull.Branch), r.site.compareURL(pull.Branch, branch)))
	}
	if pull.Forbidden {
		blocks = append(blocks, say("forbidden", r.site.RepositoryURL+"/settings/actions"))
	}
	if pull.Failure != "" {
		blocks = append(blocks, say("failed", withoutTrigger(Text(pull.Failure), r.site.Trigger)))
	}
	if pull.Number == 0 && pull.Branch != "" {
		blocks = append(blocks, say("open_yourself", r.site.compareURL(pull.Base, pull.Branch), Code(pull.Branch)))
	}
	return markdown.Paragraphs(blocks...)
}

func (site Site) pullLink(number int) string {
	return "[#" + strconv.Itoa(number) + "](" + site.RepositoryURL + "/pull/" + strconv.Itoa(number) + ")"
}

// compareURL is the page that opens a pull request from head into base. An empty base is the default branch.
func (site Site) compareURL(base, head string) string {
	base = cmp.Or(base, site.DefaultBranch)
	return site.RepositoryURL + "/compare/" + markdown.Join("...", escapePath(base), escapePath(head)) + "?expand=1"
}
