package comment

import (
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// MaxLength is GitHub's limit for a comment. Baton stays under it in UTF-16
// units, the strictest way to count characters.
const MaxLength = 65536

// A cut is how much a comment leaves out. Each level also leaves out what the lower ones do.
type cut int

const (
	cutNothing cut = iota
	cutGraph
	cutDetails
	cutDerived       // The hidden state loses the details that can be rebuilt from the issue.
	cutStoredTitles  // It also loses such tasks' titles and files. The visible list has the titles.
	cutVisibleTitles // The state has the titles again, and the list only their beginnings.
)

// Render returns the plan comment, cut as little as fits. Every task keeps its
// line, and the state keeps all that someone added; if that is too much, the
// error is [ErrTooLarge].
func Render(s *State, site Site) (string, error) { return render(s, site, MaxLength) }

// reserve is the room that additions must leave for progress: ticks, branches
// and commits are never refused.
const reserve = 6000

// HasRoom reports whether the plan fits in a comment with room left for progress.
func HasRoom(s *State, site Site) bool {
	_, err := render(s, site, MaxLength-reserve)
	return err == nil
}

// endOfNote follows a note above the plan, so that the note is found even if the state is
// damaged. The marker still comes first, since workflows know the comment by its start.
const endOfNote = "<!-- end of note -->"

func render(s *State, site Site, limit int) (string, error) {
	r := newRenderer(s, site)
	first := cutNothing
	if s.Cut {
		first = cutDerived
	}
	for c := first; c <= cutVisibleTitles; c++ {
		visible := r.visible(c)
		if s.Notes.Above != "" {
			visible = endOfNote + "\n\n" + visible
		}
		shown := markdown.Paragraphs(s.Notes.Above, visible, s.Notes.Below)
		room := limit - shorten.UTF16Len(shown) - len("\n")
		if room <= 0 {
			continue
		}
		if state, err := pack(planMarker, storedState{stored(s, c), recordWritten(visible)}); err == nil && len(state) < room {
			return state + "\n" + shown, nil
		}
	}
	return "", ErrTooLarge
}

func stored(s *State, c cut) State {
	kept := *s
	if c >= cutDerived {
		kept.Plan, kept.Cut, kept.Lines = s.Plan.WithoutDetails(), true, TextLines{}
		kept.Source.Task = shorten.ToChars(s.Source.Task, plan.MaxLineChars)
	}
	if c == cutStoredTitles {
		kept.Plan.DropTitles()
	}
	return kept
}
