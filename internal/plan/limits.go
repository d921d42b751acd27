package plan

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/shorten"
)

// The limits on what an agent can put into a task. The MCP tools refuse an edit
// that is past them. The post step cuts to them, since the agent can also write
// the state folder directly.
const (
	// MaxLineChars bounds a title, a branch and a commit.
	MaxLineChars = 500
	// MaxTextBytes bounds a description, notes, a summary, and each list as a whole.
	MaxTextBytes = 256 << 10
	// MaxListItems bounds each list.
	MaxListItems = 1000
)

// CheckLimits returns an error for each field of the edit that is past its limit.
func (e *Edit) CheckLimits() error {
	return errors.Join(
		checkTitle(e.Title),
		checkText("description", e.Description), checkText("notes", e.Notes), checkText("summary", e.Summary),
		checkList("dependencies", e.Dependencies), checkList("acceptance", e.Acceptance),
		checkList("files", e.Files), checkList("planning_references", e.PlanningReferences),
		checkGitNames("branch", e.Branches), checkGitNames("commit", e.Commits),
	)
}

// CheckLimits returns an error for each part of the overview that is past its limit.
func (o *Overview) CheckLimits() error {
	var tooMany error
	if len(o.Questions) > MaxQuestions {
		tooMany = fmt.Errorf("questions is limited to %d items: ask those that change the plan most, and put your assumptions for the rest in approach", MaxQuestions)
	}
	return errors.Join(tooMany, checkText("approach", &o.Approach), checkList("constraints", &o.Constraints), checkList("questions", &o.Questions))
}

// CheckLimits returns an error if the task's steps are past their limit, or a field of its edit is.
func (w *WrittenTask) CheckLimits() error {
	return errors.Join(w.Edit.CheckLimits(), checkList("steps", &w.Steps))
}

func checkTitle(title *string) error {
	if title != nil && utf8.RuneCountInString(*title) > MaxLineChars {
		return fmt.Errorf("title is limited to %d characters: put the rest in description", MaxLineChars)
	}
	return nil
}

func checkText(name string, text *string) error {
	if text != nil && len(*text) > MaxTextBytes {
		return fmt.Errorf("%s is limited to %d KiB: shorten it, or name a file that holds it", name, MaxTextBytes>>10)
	}
	return nil
}

func checkList(name string, list *[]string) error {
	if list == nil {
		return nil
	}
	if len(*list) > MaxListItems {
		return fmt.Errorf("%s is limited to %d items: split the task", name, MaxListItems)
	}
	return checkText(name, new(strings.Join(*list, "")))
}

func checkGitNames(name string, refs []string) error {
	for _, ref := range refs {
		if utf8.RuneCountInString(ref) > MaxLineChars || strings.ContainsFunc(ref, unicode.IsSpace) {
			return fmt.Errorf("%s takes one name as git prints it, with no spaces and at most %d characters", name, MaxLineChars)
		}
	}
	return nil
}

// CutList returns the last items of a list that are within its limits.
func CutList(list []string) []string {
	start, size := len(list), 0
	for start > 0 && len(list)-start < MaxListItems {
		if size += len(list[start-1]); size > MaxTextBytes {
			break
		}
		start--
	}
	return list[start:]
}

// shortened returns a copy of the change in which each text has at most maxChars characters.
func (c Change) shortened(maxChars, maxItems int) Change {
	cut := func(text string) string { return shorten.ToChars(text, maxChars) }
	c.Edit = c.Edit.shortened(maxChars, maxItems)
	if c.Steps != nil {
		c.Steps = lists.Map(c.Steps, func(s Step) Step { return Step{Text: cut(s.Text), Done: s.Done} })
	}
	if c.Outline != nil {
		o := *c.Outline
		o.Approach, o.Constraints, o.Questions = cut(o.Approach), lists.Map(o.Constraints, cut), lists.Map(o.Questions, cut)
		c.Outline = &o
	}
	return c
}

// shortened returns a copy of the edit in which each text has at most maxChars
// characters, and each list of texts its last maxItems items.
func (e Edit) shortened(maxChars, maxItems int) Edit {
	for _, text := range []**string{&e.Description, &e.Summary, &e.Notes} {
		if *text != nil {
			*text = new(shorten.ToChars(**text, maxChars))
		}
	}
	for _, list := range []**[]string{&e.Acceptance, &e.Files, &e.PlanningReferences} {
		if *list == nil {
			continue
		}
		*list = new(lists.Map((**list)[max(0, len(**list)-maxItems):], func(item string) string { return shorten.ToChars(item, maxChars) }))
	}
	return e
}
