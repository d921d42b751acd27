package orchestrate

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// gitErrorTokens is how much of git's message is kept.
const gitErrorTokens = 400

// deliver commits the changes and, in a workflow, pushes them.
func (a *attempt) deliver(ctx context.Context) error {
	if len(a.changes.files()) == 0 {
		return nil
	}
	if a.run.MustPush && gate.SignsThroughGitHub() && len(a.changes.uncommitted) > 0 {
		return a.findSignedCommits(ctx)
	}
	made, err := a.repo.Commit(ctx, a.changes.uncommitted, commitMessage(a.plan, a.tasks, *cmp.Or(a.edit.Summary, new(""))))
	if err != nil {
		return refuse("refused.commit_failed", gate.Tail(err.Error(), gitErrorTokens))
	}
	commits := append(lists.Map(a.changes.commits, func(c gate.Commit) string { return c.ID }), made)
	a.recordCode(commits)
	return a.push(ctx)
}

func (a *attempt) recordCode(commits []string) {
	nonEmpty := func(text string) bool { return text != "" }
	a.code = plan.Code{ChangedFiles: true, Commits: lists.Filter(commits, nonEmpty), Branches: lists.Filter([]string{a.changes.status.Branch}, nonEmpty)}
	if len(a.code.Commits) > 0 {
		a.outcome.Commit = a.code.Commits[len(a.code.Commits)-1]
	}
}

func (a *attempt) push(ctx context.Context) error {
	g, report, branch := &a.state.Gate, &a.state.Report, a.changes.status.Branch
	if !a.run.MustPush {
		return nil
	}
	// A run that began on a shared branch owns the first new branch that it makes.
	if g.OwnBranch == "" && a.mayPushTo(ctx, a.repo, branch) && a.repo.IsNewBranch(ctx, branch) {
		g.OwnBranch = branch
	}
	if g.OwnBranch == "" {
		a.note("note.cannot_push")
		return nil
	}
	if err := a.repo.Push(ctx, branch); err != nil {
		report.Stop, report.StopDetail = store.StoppedByPush, gate.Tail(err.Error(), gitErrorTokens)
		return refuse("refused.push_failed", report.StopDetail)
	}
	if report.Stop == store.StoppedByPush {
		report.Stop, report.StopDetail = "", ""
	}
	return nil
}

// findSignedCommits accepts the changes once the agent has committed them through GitHub's API.
func (a *attempt) findSignedCommits(ctx context.Context) error {
	signed, files := a.state.Gate.Signed, a.changes.uncommitted
	if !slices.ContainsFunc(files, func(path string) bool { return signed.Signatures[path] != a.changes.status.Dirty[path] }) {
		a.recordCode(signed.Commits)
		return nil
	}
	// No hook saw the commit, or the check has rewritten a file since.
	if id := a.repo.PushedWith(ctx, a.changes.status.Branch, files); id != "" {
		a.recordCode([]string{id})
		return nil
	}
	return refuse("refused.sign", sanitize.Line(shorten.List(files, plan.MaxListItems)))
}

// The limits on a commit message, in characters.
const maxSubjectChars, maxBodyChars = 72, 4000

// commitMessage says what the tasks did. A title that Baton wrote, such as "Fix it", says
// nothing alone, so the request's title completes it.
func commitMessage(p *plan.Plan, tasks []*plan.Task, summary string) string {
	const shortTitle = 12 // bytes
	subject, list := tasks[0].Title, ""
	isGeneric := tasks[0].Origin == plan.FromPlaybook && !tasks[0].IsEdited("title") || len(subject) < shortTitle
	if len(tasks) > 1 {
		list = "- " + strings.Join(lists.Map(tasks, func(t *plan.Task) string { return t.ID + " " + oneLine(t.Title) }), "\n- ")
	}
	switch {
	case len(tasks) == 1 && tasks[0].Thread != nil:
		subject = threadSubject(p, tasks[0], summary)
	case p.Title == "", len(tasks) == 1 && strings.Contains(strings.ToLower(p.Title), strings.ToLower(subject)) && len(subject) >= shortTitle:
	case len(tasks) > 1 && (isGeneric || len(tasks) == len(p.Open())) && tasks[0].Origin != plan.FromPullRequest:
		subject = p.Title
	case isGeneric:
		subject = strings.Replace(subject+" ", " it ", " ", 1)
		subject = strings.TrimSpace(subject) + ": " + regexp.MustCompile(`^(?i:\[bug\]:?|bug:)\s*`).ReplaceAllString(p.Title, "")
	}
	ids := " (" + shorten.List(plan.IDs(tasks), 3) + ")"
	if tasks[0].Origin == plan.FromPullRequest { // The branch may have commits with the same ids from the plan.
		ids = ""
	}
	subject = shorten.ToChars(oneLine(subject), maxSubjectChars-len(ids)) + ids
	text := markdown.Paragraphs(subject, shorten.ToChars(sanitize.Clean(summary), maxBodyChars), list)
	// The request's words must not switch off the repository's CI, or close an issue.
	text = regexp.MustCompile(`(?i)\[(skip[ -]\w+|\w+[ -]skip|no ci)\]|(skip-checks):`).ReplaceAllString(text, "($1$2)")
	return markdown.Paragraphs(sanitize.DisableClosingKeywords(text), gate.CoAuthor())
}

// threadSubject returns the subject of the commit for a review thread, whose title does not say what changed.
// It is the reply's first sentence that is too long to be only a courtesy, such as "Good catch, thanks".
func threadSubject(p *plan.Plan, t *plan.Task, reply string) string {
	const minBytes = 25
	firstLine, _, _ := strings.Cut(strings.TrimSpace(sanitize.Clean(reply)), "\n")
	for _, sentence := range regexp.MustCompile(`[.!]\s+|[.!]$|[。！]`).Split(firstLine, -1) {
		if len(sentence) >= minBytes {
			return sentence
		}
	}
	return message.Catalog(p.Language).Text("pullplan.commit_subject", cmp.Or(strings.Join(lists.First(t.Files, 1), ""), t.ID))
}
