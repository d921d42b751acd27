package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// GitHub looks through the API, so it needs no history in the checkout. Changes take one
// request, and a second for a range that has an end. Issues take one if the request
// has an error or an identifier, and a second on a server without hybrid search.
type GitHub struct{ Client *github.Client }

// Look implements [Source].
func (g GitHub) Look(ctx context.Context, r Request) Result {
	result := Result{places: r.Places}
	switch {
	case len(r.Places) == 0:
	case r.Commit == "": // At another commit, the same line numbers are other code.
		result.Changes.Err = ErrUnavailable
	default:
		result.Changes = findChanges(ctx, apiReader{g.Client, r.Commit}, r)
	}
	if github.IsRateLimit(result.Changes.Err) { // More requests could prolong the limit, and the comment is still to be posted.
		result.Issues.Err = ErrUnavailable
		return result
	}
	result.Issues = findIssues(ctx, g.Client, r)
	return result
}

// apiReader is the changeReader for GitHub's API. It goes by blame, so it does not see
// a change that only removed lines, or whose lines were all changed again.
type apiReader struct {
	client *github.Client
	commit string
}

func (a apiReader) repository() string { return a.client.Repository() }

func (a apiReader) read(ctx context.Context, places []plan.Place, refs []reference) (record, error) {
	query := github.BlameQuery{Commit: a.commit, Paths: pathsOf(places)}
	for _, ref := range refs {
		switch {
		case ref.version != "":
			query.TagParts = lists.Unique(append(query.TagParts, tagParts(ref.version)...))
		case ref.pull > 0:
			query.Pulls = append(query.Pulls, ref.pull)
		default:
			query.Hashes = append(query.Hashes, ref.hash)
		}
	}
	blame, err := a.client.Blame(ctx, query)
	if err != nil {
		return record{}, err
	}
	rec := record{tags: map[string]point{}, cited: map[reference]point{}}
	for _, place := range places {
		rec.changes = append(rec.changes, a.changesOf(place, blame.ByPath[place.Path]))
	}
	for name, commit := range blame.Tags {
		rec.tags[name] = pointOf(commit)
	}
	for hash, commit := range blame.ByHash {
		rec.cited[reference{hash: hash}] = pointOf(commit)
	}
	for number, commit := range blame.ByPull {
		rec.cited[reference{pull: number}] = pointOf(commit)
	}
	return rec, nil
}

func (a apiReader) changesOf(place plan.Place, ranges []github.BlameRange) []change {
	var changes []change
	for _, r := range ranges {
		commit := r.Commit
		isOnlyCommit := commit.IsRoot && commit.SHA == a.commit
		isElsewhere := r.End < place.Start || r.Start > max(place.End, place.Start)
		if isElsewhere || isOnlyCommit || len(commit.SHA) < shortHash {
			continue
		}
		ch := change{hash: commit.SHA, landed: pointOf(commit), title: commit.Subject, url: commit.URL}
		if pull := commit.Pull; pull != nil {
			ch.pull, ch.title, ch.url = pull.Number, pull.Title, pull.URL
			ch.landed = cmp.Or(pointOf(pull.Merge), ch.landed)
		}
		changes = append(changes, ch)
	}
	slices.SortStableFunc(changes, func(a, b change) int { return b.landed.date.Compare(a.landed.date) })
	return lists.Unique(changes)
}

// within goes by dates for the span's start, since no commit contains a later one. For
// its end it has to ask, because a release from another branch lacks earlier changes too.
func (a apiReader) within(ctx context.Context, s span, places []plan.Place, changes []change) ([]change, error) {
	later := lists.Filter(changes, func(ch change) bool { return ch.landed.date.After(s.from.date) })
	if s.to.hash == "" {
		return later, nil
	}
	later = lists.Filter(later, func(ch change) bool { return !ch.landed.date.After(s.to.date) })
	if len(later) == 0 {
		return nil, nil
	}
	released, err := a.client.FileCommits(ctx, s.to.hash, pathsOf(places))
	return lists.Filter(later, func(ch change) bool { return slices.Contains(released, ch.hash) }), err
}

func pointOf(commit github.Commit) point { return point{commit.SHA, commit.Date} }

func pathsOf(places []plan.Place) []string {
	return lists.Unique(lists.Map(places, func(p plan.Place) string { return p.Path }))
}
