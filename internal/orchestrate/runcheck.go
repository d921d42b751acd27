package orchestrate

import (
	"cmp"
	"context"
	"slices"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/store"
)

// checkChanges runs the check, and keeps what it writes out of the changes.
func (a *attempt) checkChanges(ctx context.Context) (gate.Result, error) {
	result := a.session.check.Run(ctx, a.session.repo)
	if a.lock == nil {
		return result, nil
	}
	before := a.changes.status
	after, err := a.recordByProducts(ctx, a.changes.uncommitted)
	if err != nil {
		return result, err
	}
	// A new file that the check rewrote is a by-product of the agent's own run of the check, or
	// else source code that the check formats. Only a by-product appears without the changes.
	wasRewritten := func(path string) bool { return before.Untracked[path] && before.Dirty[path] != after.Dirty[path] }
	if slices.ContainsFunc(a.changes.uncommitted, wasRewritten) {
		if err := a.learnBaseline(ctx); err != nil {
			return result, err
		}
	}
	return result, nil
}

// recordByProducts records every uncommitted file but the given ones as nobody's work.
func (a *attempt) recordByProducts(ctx context.Context, work []string) (store.GitStatus, error) {
	g, isWork := &a.state.Gate, lists.Set(work)
	now, err := a.repo.Status(ctx)
	others := map[string]string{}
	for path, signature := range now.Dirty {
		if isWork[path] {
			continue
		}
		others[path] = signature
		if now.Untracked[path] && signature != g.Base.Dirty[path] {
			g.ByProducts = append(g.ByProducts, path)
		}
	}
	slices.Sort(g.ByProducts)
	g.ByProducts, g.Base.Dirty = slices.Compact(g.ByProducts), others
	return now, err
}

// dropByProducts takes the files that have turned out to be by-products out of the changes.
func (a *attempt) dropByProducts() error {
	isByProduct := lists.Set(a.state.Gate.ByProducts)
	a.changes.uncommitted = slices.DeleteFunc(a.changes.uncommitted, func(path string) bool {
		return isByProduct[path] && a.changes.status.Untracked[path]
	})
	return a.requireChanges()
}

// learnBaseline runs the check without the changes, unless its result there is known. It
// is put off until it matters, so that a run whose checks all pass never pays for it.
func (a *attempt) learnBaseline(ctx context.Context) error {
	g := &a.state.Gate
	if g.Baseline != "" || a.lock == nil {
		return nil
	}
	result, err := a.checkWithout(ctx, a.changes.files())
	switch {
	case err != nil:
		return err
	case result.Passed:
		g.Baseline = store.BaselinePasses
	case !g.Reproduced:
		g.Baseline, a.state.Report.UntouchedFailure = store.BaselineFails, result.Output
	}
	return a.dropByProducts()
}

// checkWithout runs the check while the changes to the given files are set aside.
func (a *attempt) checkWithout(ctx context.Context, paths []string) (result gate.Result, err error) {
	// A file that is set aside and that the check then writes is no work, unless git tracks it.
	isAside := lists.Set(paths)
	work := lists.Filter(a.changes.files(), func(path string) bool { return !isAside[path] || !a.changes.status.Untracked[path] })
	var statusErr error
	err = a.lock.Without(ctx, a.state.Gate.Base.Head, paths, func() {
		result = a.session.check.Run(ctx, a.session.repo)
		_, statusErr = a.recordByProducts(ctx, work)
	})
	return result, cmp.Or(err, statusErr)
}
