package locate

import (
	"math"
	"slices"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// These say how far behind the best score a file may be and still be named. The margin is
// smaller for a task, because tasks that share a file cannot run in parallel.
const planMargin, taskMargin = 2, 1

// minLead is how far ahead of the next a file must be, if it only shares words.
const minLead = 0.75

// strongMatches looks at the best n matches. It returns those that the query points to,
// and the best one if it shares enough of its words.
func (x *Index) strongMatches(q *query, in *corpus, matches []match, n int, margin float32, say message.Catalog) (certain, likely []plan.File) {
	clues, t := x.clues(q, in), x.newThreshold(q, in, matches)
	lead := float32(minLead)
	if len(matches) > 1 {
		lead = matches[0].score - matches[1].score
	}
	for _, m := range matches[:min(n, len(matches))] {
		e, behind := x.evidence(m, clues, in), matches[0].score-m.score
		file := plan.File{Path: x.files[m.file].Path, Reason: e.reason(say)}
		if behind <= margin && t.isCertain(e) {
			certain = append(certain, file)
		} else if behind == 0 && lead >= minLead && t.isLikely(e, m.score) {
			likely = append(likely, file)
		}
	}
	return certain, likely
}

// A threshold decides which matches of one ranking have enough evidence.
type threshold struct {
	// knownNames is about the share of the request's identifiers that the code has, and 0.5
	// if there are none. It is low for a request about another repository's code.
	knownNames float32
	// sizePenalty grows with the number of files, because among many, some file fits any text.
	sizePenalty float32
	// typicalScore is that of the fifth file, which probably only shares some words.
	typicalScore float32
	// isConfig is set in a search of configuration files, where one word can be a whole match.
	isConfig bool
}

func (x *Index) newThreshold(q *query, in *corpus, matches []match) threshold {
	known, all := float32(0.5), float32(1)
	for _, qt := range q.terms {
		if t := x.vocabulary.terms[qt.id]; t.kind == nameTerm && qt.looksLikeCode && isCompound(t.spelling) {
			known, all = known+min(1, x.frequency(qt.id, x.corpus(filekind.Code)).using), all+1
		}
	}
	t := threshold{knownNames: known / all, sizePenalty: float32(math.Log10(float64(max(10, in.size)))), isConfig: in == x.corpora[filekind.Config]}
	if len(matches) >= 5 {
		t.typicalScore = matches[4].score
	}
	return t
}

// isCertain reports whether the request has the file's path, or an identifier that it defines.
func (t threshold) isCertain(e evidence) bool {
	definesName := e.definesTitleName || slices.ContainsFunc(e.defines, isCompound) && t.knownNames >= 0.3
	return e.isNamed || e.isFrame || definesName
}

// isLikely reports whether the words that a file shares with the request are enough.
func (t threshold) isLikely(e evidence, score float32) bool {
	const minPoints = 5
	if e.titleIsUnknown { // Only identifiers can connect the request with the file.
		return len(e.defines)+len(e.uses) > 0 && t.knownNames >= 0.5
	}
	hasOneWordOnly := e.titleWords == 1 && len(e.nameWords)+len(e.defines)+len(e.uses) == 0
	wordIsDecisive := t.isConfig || e.titleShare >= 0.4 && e.hasRareWord
	if e.titleShare < 0.2 || hasOneWordOnly && !wordIsDecisive {
		return false
	}
	points := 5*e.titleShare + float32(min(5, e.titleWords))/2 + 6*t.knownNames + min(3, score-t.typicalScore)/2 - t.sizePenalty
	if e.hasRarePair {
		points++
	}
	if len(e.nameWords) > 0 {
		points++
	}
	return points >= minPoints
}
