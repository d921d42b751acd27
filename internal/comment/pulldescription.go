package comment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// ErrNoRoom means that people's text leaves no room for Baton's section of a description.
var ErrNoRoom = fmt.Errorf("the description would be over GitHub's limit of %d characters: shorten it", MaxLength)

// A PullDescription is what Baton says about the pull request from one of a plan's branches.
type PullDescription struct {
	State *State
	Site  Site
	// Issue is the number of the plan's issue, and PlanURL links the plan comment.
	Issue   int
	PlanURL string
	// Branch is the pull request's head.
	Branch string
	// SpentOnIssue and SpentOnPull are the cost of the runs on the issue and on the pull request
	// itself. If SpentOnPull is zero, the description keeps what it has.
	SpentOnIssue, SpentOnPull Spent
}

// Title returns the title of a new pull request. It is plain text, which a squash merge makes a commit's subject.
func (p PullDescription) Title() string {
	const maxChars = 120 // GitHub takes 256, and disabling mentions can double the length.
	title := cmp.Or(shorten.ToChars(sanitize.Line(p.State.Plan.Title), maxChars), p.say("untitled", strconv.Itoa(p.Issue)))
	return p.disable(disableInCode(title))
}

// NewBody returns the description of a new pull request: Baton's section, and below it the repository's template.
func (p PullDescription) NewBody(template string) (string, error) {
	const maxTemplateChars = MaxLength / 4 // A character is two UTF-16 units at most.
	template = sanitize.DisableClosingKeywords(strings.TrimSpace(template))
	return p.render(splitBody{below: "\n\n" + shorten.ToChars(template, maxTemplateChars)})
}

// Update returns the body with Baton's section brought up to date, or added at its end. Lines that
// a person typed or changed in the section move to just below it. If there is nothing new to say, or the
// section is another issue's or a newer Baton's, the body stays as it is.
func (p PullDescription) Update(body string) (string, error) {
	d, found := splitDescription(body)
	switch {
	case !found && body != "":
		d.above += "\n\n"
	case errors.Is(d.err, ErrNewer), found && d.err == nil && d.section.Issue != p.Issue:
		return body, nil
	}
	updated, err := p.render(d)
	if err != nil {
		return body, err
	}
	if next, _ := ParsePullSection(updated); next.Spent == d.section.Spent && slices.Equal(next.Lines, d.section.Lines) {
		return body, nil
	}
	return updated, nil
}

// render puts the fullest section that fits between the description's other text.
func (p PullDescription) render(d splitBody) (string, error) {
	p.SpentOnPull = cmp.Or(p.SpentOnPull, d.section.Spent)
	closing, tasks := closingLine(p.Issue), len(p.State.Plan.Tasks)
	written := d.section.Lines
	if d.err != nil { // The record is damaged, so Baton's lines are taken to be those that it would write now.
		written = checksums(markdown.Paragraphs(p.visible(tasks, true), closing))
	}
	below := d.below
	if typed := d.typedByPeople(written); typed != "" {
		below = "\n\n" + typed + "\n\n" + strings.TrimLeft(below, "\r\n")
	}
	isClosingDeleted := slices.Contains(d.section.Lines, checksum(closing)) && !slices.Contains(lists.Map(d.lines, checksum), checksum(closing))

	for withSummaries := true; ; withSummaries = false {
		visible := p.visible(tasks, withSummaries)
		section := PullSection{Issue: p.Issue, Lines: checksums(visible), Spent: p.SpentOnPull}
		if p.closesIssue() {
			section.Lines = append(section.Lines, checksum(closing)) // If a person deleted the line, this keeps it deleted.
			if !isClosingDeleted {
				visible = markdown.Paragraphs(visible, closing)
			}
		}
		marker, err := pack(pullMarker, section)
		if err != nil {
			return "", err
		}
		body := strings.TrimRight(d.above+marker+"\n"+visible+"\n\n"+pullEndMarker+below, "\n")
		switch {
		case shorten.UTF16Len(body) < MaxLength:
			return body, nil
		case tasks == 0:
			return "", ErrNoRoom
		case !withSummaries:
			tasks = tasks * 3 / 4
		}
	}
}

// closesIssue reports whether merging the pull request leaves nothing of the issue to do. A plan
// that was made from the input "task" is not about the issue's own text.
func (p PullDescription) closesIssue() bool {
	tasks := p.State.Plan.All()
	isLeft := func(t *plan.Task) bool { return !t.Status.Closed() || p.otherBranch(t) != "" }
	return len(tasks) > 0 && !slices.ContainsFunc(tasks, isLeft) && p.State.Source.Task == ""
}

// otherBranch names the branch with a finished task's code, if that is neither merged nor in this pull request.
func (p PullDescription) otherBranch(t *plan.Task) string {
	b := p.State.Branches.Find(t.Branch())
	if t.Status != plan.Complete || b == nil || b.State != plan.Unmerged {
		return ""
	}
	if slices.Contains(p.State.Branches.ContainedIn(p.Branch), b.Name) {
		return ""
	}
	return b.Name
}

func (p PullDescription) say(key string, values ...string) string {
	return message.Catalog(p.State.Plan.Language).Text("pull."+key, values...)
}

// disable keeps someone's text from closing an issue or giving a command.
func (p PullDescription) disable(text string) string {
	return withoutTrigger(sanitize.DisableClosingKeywords(text), p.Site.Trigger)
}

// visible returns the section without the closing line, with at most maxTasks tasks.
func (p PullDescription) visible(maxTasks int, withSummaries bool) string {
	tasks := p.State.Plan.All()
	closed := lists.Filter(tasks, func(t *plan.Task) bool { return t.Status.Closed() })
	heading := p.say("heading", p.PlanURL, strconv.Itoa(p.Issue), strconv.Itoa(len(closed)), strconv.Itoa(len(tasks)))
	shown := lists.First(tasks, maxTasks)
	var lines []string
	for i, t := range shown {
		lines = append(lines, "- "+markdown.Join(separator, "**"+t.ID+"** "+p.line(t.Title), p.outcome(t), p.code(t)))
		// Tasks that were finished together have one summary, which follows the last of them.
		sharesSummary := i+1 < len(shown) && shown[i+1].Summary == t.Summary
		if summary := p.line(t.Summary); withSummaries && summary != "" && !sharesSummary {
			lines = append(lines, "  "+summary)
		}
	}
	if more := len(tasks) - len(shown); more > 0 {
		lines = append(lines, "- "+p.say("more", strconv.Itoa(more)))
	}
	return markdown.Paragraphs(heading, strings.Join(lines, "\n"), p.costLine())
}

func (p PullDescription) line(text string) string {
	return p.disable(inlineProse(shorten.ToChars(withoutCodeBlocks(text), reportLineChars)))
}

// outcome says how far the task is, and what the check showed.
func (p PullDescription) outcome(t *plan.Task) string {
	if t.Status == plan.Complete && t.Verification != "" {
		return message.Catalog(p.State.Plan.Language).Text("report.verification." + string(t.Verification))
	}
	return p.say("status." + string(t.Status))
}

// code links a finished task's last commit, and says if this pull request does not bring it.
func (p PullDescription) code(t *plan.Task) string {
	if t.Status != plan.Complete || len(t.Commits) == 0 {
		return ""
	}
	link := (&renderer{site: p.Site}).branchAndCommits("", t.Commits[len(t.Commits)-1:])
	if other := p.otherBranch(t); other != "" {
		return link + separator + p.say("elsewhere", p.disable(Code(other)))
	}
	if b := p.State.Branches.Find(t.Branch()); b != nil && b.State == plan.Merged {
		return link + separator + p.say("merged_earlier")
	}
	return link
}

func (p PullDescription) costLine() string {
	spent := p.SpentOnIssue.Plus(p.SpentOnPull)
	if spent.Runs == 0 {
		return ""
	}
	var amounts []string
	if spent.USD > 0 {
		amounts = append(amounts, fmt.Sprintf("$%.2f", max(spent.USD, 0.01)))
	}
	if spent.Tokens > 0 {
		amounts = append(amounts, p.say("cost.tokens", strconv.Itoa(spent.Tokens)))
	}
	amount := cmp.Or(strings.Join(amounts, " + "), p.say("cost.unknown"))
	text := p.say("cost.runs", amount, strconv.Itoa(spent.Runs))
	if spent.Runs == 1 {
		text = p.say("cost.one_run", amount)
	}
	if spent.Unknown > 0 && len(amounts) > 0 {
		text += separator + p.say("cost.partly", strconv.Itoa(spent.Unknown))
	}
	return "<sub>" + text + "</sub>"
}
