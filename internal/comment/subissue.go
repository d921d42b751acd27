package comment

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// A SubIssue is the hidden part of an issue that stands for one task.
type SubIssue struct {
	Parent int
	// Plan is the id of the plan comment. A plan that was deleted and made anew
	// has the same task ids for other tasks.
	Plan int64
	Task string
}

// maxIssueTitle is GitHub's limit, less room for the zero-width spaces in mentions.
const maxIssueTitle = 120

// Render returns the sub-issue's title and body. The body names the parent and
// the issues that come first, so they are linked on any server.
func (sub SubIssue) Render(s *State, site Site) (title, body string) {
	r := newRenderer(s, site)
	t := s.Plan.Task(sub.Task)
	head := fmt.Sprintf("%s v%d %d %d %s -->\n", subIssueMarker, formatVersion, sub.Parent, sub.Plan, sub.Task) +
		r.say("sub_issue.part_of", t.ID, strconv.Itoa(sub.Parent), modeTag(t.Mode))
	var blockers []string
	for _, id := range r.graph.WaitsFor(t) {
		if number := s.Plan.Task(id).Issue; number != 0 {
			blockers = append(blockers, "#"+strconv.Itoa(number))
		}
	}
	if len(blockers) > 0 {
		head += " " + r.say("sub_issue.blocked_by", strings.Join(blockers, ", "))
	}
	body = markdown.Paragraphs(head, r.facts(t), r.list("constraints", s.Plan.Constraints))
	if shorten.UTF16Len(body) >= MaxLength {
		body = markdown.Paragraphs(head, r.say("sub_issue.cut"))
	}
	title = t.Title
	if !t.Matchable() && !strings.Contains(title, s.Plan.Title) { // "Fix it" says nothing in a list of issues.
		title += ": " + s.Plan.Title
	}
	return mentionDisabler.Replace(shorten.ToChars(sanitize.Line(title), maxIssueTitle)), body
}

// ParseSubIssue reads the marker of a sub-issue's body. Anyone can write one,
// so check the author too.
func ParseSubIssue(body string) (SubIssue, bool) {
	fields, err := markerFields(subIssueMarker, body)
	if err != nil {
		return SubIssue{}, false
	}
	var sub SubIssue
	_, err = fmt.Sscan(strings.Join(fields, " "), &sub.Parent, &sub.Plan, &sub.Task)
	return sub, err == nil && sub.Parent > 0
}
