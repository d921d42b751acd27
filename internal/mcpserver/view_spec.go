package mcpserver

import (
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/spec"
)

// A specView is a spec's metadata as a model sees it.
type specView struct {
	Name        string   `json:"name"`
	Path        string   `json:"path"`
	Title       string   `json:"title,omitempty"`
	Status      string   `json:"status"`
	Priority    string   `json:"priority,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Assignee    string   `json:"assignee,omitempty"`
	DependsOn   []string `json:"depends_on,omitempty"`
	Related     []string `json:"related,omitempty"`
	Created     string   `json:"created,omitempty"`
	Updated     string   `json:"updated,omitempty"`
	Description string   `json:"description,omitempty"`
	Problem     string   `json:"problem,omitempty"`
}

func viewSpec(s *spec.Spec) specView {
	return specView{
		Name: specText(s.Name), Path: specText(s.Path), Title: specText(s.Title), Status: specText(s.Status), Priority: specText(s.Priority),
		Tags: specTexts(s.Tags), Assignee: specText(s.Assignee), DependsOn: specTexts(s.DependsOn), Related: specTexts(s.Related),
		Created: specText(s.Created), Updated: specText(s.Updated), Description: specText(s.Description), Problem: specText(s.Problem),
	}
}

// specText is one short line, so that no spec crowds the others off a page.
func specText(text string) string { return abridge(sanitize.Line(sanitize.Clean(text)), 400) }

func specTexts(texts []string) []string { return lists.Map(texts[:min(len(texts), 50)], specText) }

func specNames(specs []*spec.Spec) []string {
	return lists.Map(specs, func(s *spec.Spec) string { return specText(s.Name) })
}

// A specIssueView is a fault in one spec.
type specIssueView struct {
	Spec     string `json:"spec"`
	Severity string `json:"severity" enum:"error,warning"`
	Message  string `json:"message"`
}

func viewSpecIssue(issue spec.Issue) specIssueView {
	v := specIssueView{Spec: specText(issue.Spec.Name), Severity: "error", Message: specText(issue.Message)}
	if issue.Warning {
		v.Severity = "warning"
	}
	return v
}

// brokenSpecs is embedded in the output of a tool that had to pass some over.
type brokenSpecs struct {
	Broken      []specIssueView `json:"broken,omitempty"`
	BrokenCount int             `json:"broken_count,omitempty"`
}

// viewBroken names the first few. The validate tool has them all.
func viewBroken(f *spec.Folder) brokenSpecs {
	broken := f.Broken()
	return brokenSpecs{lists.Map(broken[:min(len(broken), 10)], func(s *spec.Spec) specIssueView {
		return viewSpecIssue(spec.Issue{Spec: s, Message: s.Problem})
	}), len(broken)}
}

// markdown is the spec as a list item.
func (v specView) markdown() string {
	return markdown.Join(" · ", "- **"+v.Name+"**", v.Title, v.Priority, v.Assignee, strings.Join(v.Tags, ", ")) + "\n"
}

// markdown is a section, or nothing if no spec is broken.
func (b brokenSpecs) markdown() string {
	if b.BrokenCount == 0 {
		return ""
	}
	text := fmt.Sprintf("\n## Broken (%d)\n\n", b.BrokenCount)
	for _, issue := range b.Broken {
		text += "- **" + issue.Spec + "**: " + issue.Message + "\n"
	}
	return text
}
