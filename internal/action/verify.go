package action

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// allowedChanges returns the agent's plan with only what its command allowed, and with its
// text cleaned. The agent could write the state folder, so none of it is trusted.
func (j *job) allowedChanges(handed *receipt, theirs *plan.Plan) plan.Plan {
	after := handed.Plan.Clone()
	after.Tasks, after.LastID, after.Warnings = theirs.Clone().Tasks, theirs.LastID, nil
	for i := range after.Tasks {
		after.Tasks[i] = j.allowedTaskChanges(handed, after.Tasks[i])
	}
	// A run for one task may not replace the plan.
	if theirs.Rewrites != handed.Plan.Rewrites && handed.Task == "" {
		after.AdoptRewrite(&handed.Plan, j.cleanOverview(theirs))
	}
	return after
}

func (j *job) cleanOverview(theirs *plan.Plan) plan.Overview {
	overview := plan.Overview{
		Approach:    j.cleanText(theirs.Approach),
		Constraints: lists.Map(plan.CutList(theirs.Constraints), j.cleanText),
		Questions:   lists.Map(lists.First(theirs.Analysis.Questions, plan.MaxQuestions), j.cleanText),
	}
	if theirs.Analysis.KindIsCertain && slices.Contains(plan.Kinds(), theirs.Analysis.Kind) {
		overview.Kind = theirs.Analysis.Kind
	}
	return overview
}

func (j *job) cleanText(text string) string {
	return shorten.ToBytes(sanitize.Redact(sanitize.Clean(text), j.inputs.token), plan.MaxTextBytes)
}

// allowedTaskChanges returns the agent's copy of a task without the changes that it was not
// allowed to make.
func (j *job) allowedTaskChanges(handed *receipt, t plan.Task) plan.Task {
	was := handed.Plan.Task(t.ID)
	run := plan.Completion{
		Refining:   handed.Command == store.CommandRefine,
		OutsideRun: was != nil && handed.Task != "" && t.ID != handed.Task,
	}
	if was == nil {
		was = &plan.Task{Mode: mode.Default, Status: plan.Pending}
	}
	j.cleanTask(&t, was)
	if !slices.Contains(handed.Modes, t.Mode) {
		t.Mode = was.Mode
	}
	if run.Check() != nil {
		t.Branches, t.Commits, t.ChangedFiles = was.Branches, was.Commits, false
		if run.OutsideRun || t.Status == plan.Complete {
			t.Status = was.Status
		}
	}
	// The agent has ended, so what it started or was given is no longer in progress.
	wasGiven := handed.Command == store.CommandRun && !run.OutsideRun
	if t.Status == plan.InProgress && (was.Status != plan.InProgress || wasGiven) {
		t.Status = plan.Pending
	}
	t.Verification = j.allowedVerification(&t, was)
	return t
}

// allowedVerification returns what may be said about the check of a task. Without
// the input check nothing was checked, whatever the state folder claims.
func (j *job) allowedVerification(t, was *plan.Task) plan.Verification {
	hasNewCode := t.ChangedFiles || !slices.Equal(t.Commits, was.Commits)
	switch {
	case t.Status != plan.Complete:
		return ""
	case was.Status == plan.Complete:
		return was.Verification
	case j.inputs.run.Check != "" && slices.Contains(plan.Verifications(), t.Verification):
		return t.Verification
	case hasNewCode || t.Verification != "":
		return plan.Unchecked
	}
	return ""
}

// cleanTask cleans the fields that differ from what was handed over.
func (j *job) cleanTask(t, was *plan.Task) {
	for text, before := range map[*string]string{&t.Title: was.Title, &t.Description: was.Description, &t.Summary: was.Summary, &t.Notes: was.Notes} {
		if *text != before {
			*text = j.cleanText(*text)
		}
	}
	if t.Title != was.Title {
		t.Title = cmp.Or(shorten.ToChars(sanitize.Line(t.Title), plan.MaxLineChars), was.Title)
	}
	for list, before := range map[*[]string][]string{
		&t.Acceptance: was.Acceptance, &t.Files: was.Files, &t.PlanningReferences: was.PlanningReferences,
		&t.Branches: was.Branches, &t.Commits: was.Commits,
	} {
		if !slices.Equal(*list, before) {
			*list = lists.Map(plan.CutList(*list), j.cleanText)
		}
	}
	if !slices.Equal(t.Files, was.Files) {
		t.Files = slices.DeleteFunc(t.Files, func(path string) bool { return !fs.ValidPath(strings.TrimSuffix(path, "/")) })
	}
	if !slices.Equal(t.Steps, was.Steps) {
		texts := plan.CutList(plan.StepTexts(t.Steps, "", ""))
		t.Steps = lists.Map(t.Steps[len(t.Steps)-len(texts):], func(s plan.Step) plan.Step {
			return plan.Step{Text: sanitize.Line(j.cleanText(s.Text)), Done: s.Done}
		})
	}
	t.Check, t.Issue, t.Places, t.CommentURL = was.Check, was.Issue, was.Places, was.CommentURL
	t.Thread, t.Linked = was.Thread, was.Linked // They say where a reply or a tick goes.
}
