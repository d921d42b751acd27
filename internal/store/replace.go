package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/plan"
)

// Replace is [Store.Start] for a folder whose plan someone may have worked on. It first
// copies such a plan and its request to a new state folder inside this one, named
// replaced-1, replaced-2 and so on, and returns that folder. Otherwise it returns "".
func (s *Store) Replace(p plan.Plan, request string) (keptIn string, err error) {
	err = s.Update(func(state *State) error {
		if hasOwnWork(&state.Plan) {
			if keptIn, err = s.keep(*state); err != nil {
				return fmt.Errorf("the saved plan has progress and cannot be copied, so it was not replaced: %w", err)
			}
		}
		*state = State{Plan: p, NewRequest: &request}
		return nil
	})
	return keptIn, err
}

// hasOwnWork reports whether the plan holds anything that planning its request again would not give.
func hasOwnWork(p *plan.Plan) bool {
	return p.PlannedBy == plan.FromAgent || len(p.Removed) > 0 || slices.ContainsFunc(p.Tasks, func(t plan.Task) bool {
		if t.Stated != "" && t.Status != t.Stated {
			return true
		}
		if t.Stated != "" {
			t.Status = plan.Pending // The request itself ticks it.
		}
		return t.HasProgress()
	})
}

func (s *Store) keep(state State) (dir string, err error) {
	request, err := s.Request()
	if err != nil {
		return "", err
	}
	for n := 1; dir == "" || errors.Is(err, fs.ErrExist); n++ {
		dir = filepath.Join(s.dir, "replaced-"+strconv.Itoa(n))
		err = os.Mkdir(dir, 0o700)
	}
	if err != nil {
		return "", err
	}
	state.NewRequest = &request
	return dir, Open(dir).Update(func(kept *State) error {
		*kept = state
		return nil
	})
}
