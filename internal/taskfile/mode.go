package taskfile

import (
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// modeOf prefers a mode that the file names, in Baton's own note or as a label. A mode
// that is only guessed from the title must not keep the task from its work.
func modeOf(t *plan.Task, modes mode.Set) string {
	for _, slug := range append([]string{t.Mode}, t.Imported.Labels...) {
		if m, err := modes.Find(slug); err == nil {
			return m.Slug
		}
	}
	guess := request.ModeFor(t.Title, modes)
	label, _ := splitTitle(t.Title)
	isCheckpoint := guess == mode.Test && words().Checkpoints[label] // It may have to mend the source.
	if isCheckpoint || slices.Contains([]string{mode.Docs, mode.Architect, mode.Ask}, guess) && namesOnlyCode(t.Title) {
		return mode.Code
	}
	return guess
}

// namesOnlyCode reports whether the title names a source file and no document.
func namesOnlyCode(title string) bool {
	files := namedFiles(title)
	has := func(kind filekind.Kind) bool {
		return slices.ContainsFunc(files, func(file string) bool { return filekind.Of(file) == kind })
	}
	return has(filekind.Code) && !has(filekind.Doc)
}
