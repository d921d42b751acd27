package lexicon

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// A Hit is a phrase found in a text, at the bytes from Start to End.
type Hit struct {
	Cue        Cue
	Start, End int
	Value      string
}

// Len is the phrase's length in bytes.
func (h Hit) Len() int { return h.End - h.Start }

// Name is the last part of the cue's name: "test" for "mode_verb.test".
func (h Hit) Name() string { return string(h.Cue[strings.LastIndexByte(string(h.Cue), '.')+1:]) }

// Hits are the phrases of one text, in order of position. Wherever a method
// takes a cue, a family such as "mode_verb" stands for all its members.
type Hits []Hit

// In reports whether the cue is the given one, or a member of that family.
func (c Cue) In(family Cue) bool {
	return strings.HasPrefix(string(c), string(family)) && (len(c) == len(family) || c[len(family)] == '.')
}

// Has reports whether any of the cues was found.
func (hs Hits) Has(cues ...Cue) bool {
	return slices.ContainsFunc(hs, func(h Hit) bool { return slices.ContainsFunc(cues, h.Cue.In) })
}

// StartsWith reports whether the text starts with the cue.
func (hs Hits) StartsWith(cue Cue) bool {
	_, ok := hs.StartingAt(cue, 0)
	return ok
}

// Of returns the cue's hits, without those that lie inside a longer one.
func (hs Hits) Of(cue Cue) Hits {
	var found Hits
	for _, h := range hs {
		if !h.Cue.In(cue) {
			continue
		}
		last := len(found) - 1
		if last >= 0 && h.End <= found[last].End {
			continue
		}
		if last >= 0 && h.Start == found[last].Start {
			found = found[:last]
		}
		found = append(found, h)
	}
	return found
}

// First returns the cue's earliest hit, the longest if several start there.
func (hs Hits) First(cue Cue) (Hit, bool) {
	if found := hs.Of(cue); len(found) > 0 {
		return found[0], true
	}
	return Hit{}, false
}

// Longest returns the cue's longest hit, the earliest of equals.
func (hs Hits) Longest(cue Cue) (Hit, bool) {
	var best Hit
	for _, h := range hs {
		if h.Cue.In(cue) && h.Len() > best.Len() {
			best = h
		}
	}
	return best, best.Len() > 0
}

// StartingAt returns the cue's longest hit that starts at the offset.
func (hs Hits) StartingAt(cue Cue, start int) (Hit, bool) {
	return Hits(lists.Filter(hs, func(h Hit) bool { return h.Start == start })).Longest(cue)
}

// EndingAt returns the cue's longest hit that ends at the offset.
func (hs Hits) EndingAt(cue Cue, end int) (Hit, bool) {
	return Hits(lists.Filter(hs, func(h Hit) bool { return h.End == end })).Longest(cue)
}
