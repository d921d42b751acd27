package mcpserver

import (
	"cmp"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// A taskView is a task as a model sees it: cleaned, and without the fields that
// only serve planning again. Its summary form has just the five required fields.
type taskView struct {
	ID        string      `json:"id"`
	Title     string      `json:"title"`
	Status    plan.Status `json:"status"`
	CreatedAt time.Time   `json:"created_at"`
	UpdatedAt time.Time   `json:"updated_at"`

	Mode               string      `json:"mode,omitempty"`
	Description        string      `json:"description,omitempty"`
	Dependencies       []string    `json:"dependencies,omitzero"`
	Origin             plan.Origin `json:"origin,omitempty"`
	Quote              string      `json:"quote,omitempty"`
	Steps              []plan.Step `json:"steps,omitempty"`
	Acceptance         []string    `json:"acceptance,omitempty"`
	Files              []string    `json:"files,omitempty"`
	Check              string      `json:"check,omitempty"`
	Log                string      `json:"log,omitempty"`
	Summary            string      `json:"summary,omitempty"`
	Notes              string      `json:"notes,omitempty"`
	PlanningReferences []string    `json:"planning_references,omitempty"`
	Branches           []string    `json:"branches,omitempty"`
	Commits            []string    `json:"commits,omitempty"`
	TokensUsed         int         `json:"tokensUsed,omitempty"`
	Duration           int64       `json:"duration,omitempty"`
	Issue              int         `json:"issue,omitempty"`
}

// wholeTask is [tool.whole] for the tools that return tasks.
const wholeTask = "The resource baton://tasks/{id} has a saved task whole."

func summarize(t plan.Task) taskView {
	return taskView{ID: t.ID, Title: sanitize.Clean(t.Title), Status: t.Status, CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt}
}

// taskViewer returns [viewTask] for a session. A task's check is only a guess from the
// repository's files, so the check that a run was given takes its place.
func taskViewer(s *orchestrate.Session) func(plan.Task) taskView {
	settings, _ := s.Settings() // If they cannot be read, the guess stays, and the next change reports it.
	return func(t plan.Task) taskView {
		t.Check = cmp.Or(settings.Run.Check, t.Check)
		return viewTask(t)
	}
}

func viewTask(t plan.Task) taskView {
	v := summarize(t)
	v.Mode, v.Origin = sanitize.Clean(t.Mode), plan.Origin(sanitize.Clean(string(t.Origin)))
	v.Description, v.Quote = sanitize.Clean(t.Description), sanitize.Clean(t.Quote)
	v.Summary, v.Notes, v.Check = sanitize.Clean(t.Summary), sanitize.Clean(t.Notes), sanitize.Clean(t.Check)
	v.Dependencies, v.Acceptance, v.Files = cleanAll(t.Dependencies), cleanAll(t.Acceptance), cleanAll(t.Files)
	v.PlanningReferences, v.Branches, v.Commits = cleanAll(t.PlanningReferences), cleanAll(t.Branches), cleanAll(t.Commits)
	v.TokensUsed, v.Duration, v.Issue = t.TokensUsed, t.Duration, t.Issue
	if t.FailedCheck != nil {
		v.Log = sanitize.Clean(t.FailedCheck.Log)
	}
	v.Steps = lists.Map(t.Steps, func(s plan.Step) plan.Step { return plan.Step{Text: sanitize.Clean(s.Text), Done: s.Done} })
	return v
}

func viewAnalysis(a plan.Analysis) plan.Analysis {
	a.Kind, a.SuggestedApproach = plan.Kind(sanitize.Clean(string(a.Kind))), sanitize.Clean(a.SuggestedApproach)
	a.RequiredModes, a.Reasons, a.Questions = cleanAll(a.RequiredModes), cleanAll(a.Reasons), cleanAll(a.Questions)
	return a
}

func viewFile(f plan.File) plan.File {
	return plan.File{Path: sanitize.Clean(f.Path), Reason: sanitize.Clean(f.Reason), New: f.New, Owners: cleanAll(f.Owners)}
}

// A modeView is a mode as a model sees it.
type modeView struct {
	Slug               string       `json:"slug"`
	Name               string       `json:"name"`
	WhenToUse          string       `json:"whenToUse,omitempty"`
	Description        string       `json:"description,omitempty"`
	RoleDefinition     string       `json:"roleDefinition,omitempty"`
	CustomInstructions string       `json:"customInstructions,omitempty"`
	Model              string       `json:"model,omitempty"`
	Groups             []mode.Grant `json:"groups,omitempty"`
	Custom             bool         `json:"custom,omitempty"`
}

// viewMode cuts each of the mode's texts to chars.
func viewMode(m mode.Mode, chars int) modeView {
	show := func(text string) string { return abridge(sanitize.Clean(text), chars) }
	v := modeView{
		Slug: m.Slug, Name: show(m.Name), WhenToUse: show(m.WhenToUse), Description: show(m.Description),
		RoleDefinition: show(m.RoleDefinition), CustomInstructions: show(m.CustomInstructions), Model: show(m.Model), Custom: m.Custom,
	}
	for _, grant := range m.Groups {
		grant.FileRegex, grant.Description = show(grant.FileRegex), show(grant.Description)
		v.Groups = append(v.Groups, grant)
	}
	return v
}

// cleanAll never returns nil.
func cleanAll(texts []string) []string { return lists.Map(texts, sanitize.Clean) }
