package orchestrate

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

// The limits on what an agent puts into a task.
const (
	// MaxLineChars bounds a title, a branch and a commit.
	MaxLineChars = 500
	// MaxTextBytes bounds a description, notes, a summary, and each list as a whole.
	MaxTextBytes = 256 << 10
	// MaxListItems bounds each list.
	MaxListItems = 1000
)

// vet refuses an edit that is past a limit or names an unknown mode, and puts
// its title, mode, ids and paths into the form in which plans keep them.
func (t turn) vet(e *plan.Edit) error {
	err := errors.Join(
		checkText("description", e.Description), checkText("notes", e.Notes), checkText("summary", e.Summary),
		checkList("dependencies", e.Dependencies), checkList("acceptance", e.Acceptance),
		checkList("files", e.Files), checkList("planning_references", e.PlanningReferences),
		checkRefs("branch", e.Branches), checkRefs("commit", e.Commits),
	)
	if err != nil {
		return err
	}
	if e.Title != nil {
		if utf8.RuneCountInString(*e.Title) > MaxLineChars {
			return fmt.Errorf("title is limited to %d characters: put the rest in description", MaxLineChars)
		}
		if e.Title = new(sanitize.Line(*e.Title)); *e.Title == "" {
			return errNoTitle
		}
	}
	if e.Mode != nil {
		m, err := t.Modes.Find(*e.Mode)
		if err != nil {
			return err
		}
		e.Mode = &m.Slug
	}
	if e.Dependencies != nil {
		e.Dependencies = new(slices.Clone(*e.Dependencies))
		for i, id := range *e.Dependencies {
			(*e.Dependencies)[i] = canonicalID(id)
		}
	}
	if e.Files != nil {
		e.Files = new(slices.Clone(*e.Files))
		return t.makeRelative(*e.Files)
	}
	return nil
}

// makeRelative gives each file one spelling, by which tasks that share it are found.
func (s *Session) makeRelative(files []string) error {
	for i, file := range files {
		path := file
		if inside, err := filepath.Rel(s.repo, file); err == nil {
			path = inside
		}
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is not a path inside the repository: give files relative to its root", file)
		}
		files[i] = filepath.ToSlash(filepath.Clean(path))
		if strings.HasSuffix(file, "/") {
			files[i] += "/"
		}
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

func checkRefs(name string, refs []string) error {
	for _, ref := range refs {
		if utf8.RuneCountInString(ref) > MaxLineChars || strings.ContainsFunc(ref, unicode.IsSpace) {
			return fmt.Errorf("%s takes one name as git prints it, with no spaces and at most %d characters", name, MaxLineChars)
		}
	}
	return nil
}
