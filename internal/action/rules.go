package action

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"sync"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/roomodes"
	"github.com/baton-action/baton/internal/thread"
)

// rules are the repository's files that shape a plan, each read on first use.
type rules struct {
	modes     func() mode.Set
	templates func() []string
}

// rulesFor reads the checkout, except on a pull request: there the checkout may
// be the author's, who must not choose the modes that bind the agent. Modes that a
// sparse checkout leaves out are read from GitHub, so that their limits still hold.
func (j *job) rulesFor(ctx context.Context, subject thread.Subject) *rules {
	ref, pull := "", cmp.Or(subject.Pull, j.event.Pull)
	if pull != nil {
		ref = pull.BaseRef
	}
	if known := j.rules[ref]; known != nil {
		return known
	}
	var base fs.FS
	if pull != nil {
		base = j.api.Files(ctx, ref)
	}
	read := func(use func(fs.FS)) {
		if base != nil {
			use(base)
		} else if checkout, err := os.OpenRoot(j.checkout); err == nil {
			defer checkout.Close()
			use(checkout.FS())
		}
	}
	j.rules[ref] = &rules{
		modes: sync.OnceValue(func() mode.Set {
			modes := mode.Builtin()
			var warnings []roomodes.Warning
			if base == nil && j.api != nil && j.leavesOutModes() {
				modes, warnings = roomodes.Load(j.api.Files(ctx, j.context.SHA))
			} else {
				read(func(files fs.FS) { modes, warnings = roomodes.Load(files) })
			}
			for _, warning := range warnings {
				j.warn(warning.String())
			}
			return modes
		}),
		templates: sync.OnceValue(func() (templates []string) {
			read(func(files fs.FS) { templates = request.Templates(files) })
			return templates
		}),
	}
	return j.rules[ref]
}

func (j *job) modes(ctx context.Context, subject thread.Subject) mode.Set {
	return j.rulesFor(ctx, subject).modes()
}
