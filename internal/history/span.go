package history

import (
	"slices"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/message"
)

// shortHash is how many digits of a commit's hash a reason shows.
const shortHash = 7

// A point is a commit and when it was made.
type point struct {
	hash string
	date time.Time
}

// A span is the range of history in which, by the request's words, a problem began.
type span struct {
	// from is outside the range and to inside it. to is zero if the range ends at the present.
	from, to point
	// reason says of a change that it is in the range.
	reason string
}

// A bound is a reference that the repository has.
type bound struct {
	point
	// label is what a reason calls it, such as "3.1.3" or "commit 1a2b3c4".
	label string
	// release is zero for a commit or a pull request.
	release release
}

// findSpan returns the range that the claims give, if the repository has its ends.
func findSpan(c claims, rec record, rs releases, text message.Catalog) (span, bool) {
	goods, bads := resolve(c.good, rec, rs, text), resolve(c.bad, rec, rs, text)
	byDate := func(a, b bound) int { return a.date.Compare(b.date) }
	var firstBad bound
	if len(bads) > 0 {
		firstBad = slices.MinFunc(bads, byDate)
		// What works after the problem began is a fix, and no start of the range.
		goods = slices.DeleteFunc(goods, func(b bound) bool { return b.hash == firstBad.hash || b.date.After(firstBad.date) })
	}
	switch {
	case len(goods) > 0 && c.isBetween:
		start := slices.MaxFunc(goods, byDate)
		return span{start.point, firstBad.point, text.Text("history.between", start.label, firstBad.label)}, len(bads) > 0
	case len(goods) > 0:
		lastGood := slices.MaxFunc(goods, byDate)
		key := "history.after_good_commit"
		if lastGood.release.tag != "" {
			key = "history.after_good"
		}
		return span{lastGood.point, firstBad.point, text.Text(key, lastGood.label)}, true
	case len(bads) == 0:
		return span{}, false
	case firstBad.release.tag == "":
		return span{from: firstBad.point, reason: text.Text("history.after_cited", firstBad.label)}, true
	}
	previous, ok := rs.before(firstBad.release)
	return span{rec.tags[previous.tag], firstBad.point, text.Text("history.between", previous.version, firstBad.label)}, ok
}

// resolve leaves out the references that the repository does not have.
func resolve(refs []reference, rec record, rs releases, text message.Catalog) []bound {
	var bounds []bound
	for _, ref := range refs {
		at, isCommit := rec.cited[ref]
		switch r, isRelease := rs.find(ref); {
		case isRelease:
			bounds = append(bounds, bound{rec.tags[r.tag], r.version, r})
		case isCommit && ref.pull > 0:
			bounds = append(bounds, bound{point: at, label: text.Text("history.pull", strconv.Itoa(ref.pull))})
		case isCommit:
			bounds = append(bounds, bound{point: at, label: text.Text("history.commit", ref.hash[:shortHash])})
		}
	}
	return bounds
}
