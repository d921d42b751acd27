package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/message"
)

// Evidence is what can be said for a file, in the request's own words. A rank
// only says that a file is the best of the lot; this says whether it is any good.
type evidence struct {
	named, frame bool
	// defines and uses hold identifiers that few other files have.
	defines, uses []string
	// nameWords are the title's words in the file's name.
	nameWords []string
	// shared holds the words that it has, the most telling first.
	shared []string

	// titleShare is how much of the title the file dwells on, rare words counting
	// most, and titleWords how many of its words that is.
	titleShare float32
	titleWords int
	// uncommon says that one of those is not common in the tree, and phrase that
	// two stand together as few other files have them.
	uncommon, phrase bool
	// wholeName says that the file's name is nothing but words of the title.
	wholeName bool
	// titleUnknown says that no file has any word of the title.
	titleUnknown bool
	// terse marks a search of configuration, where one word is all that a match can be.
	terse bool
}

// few is the most files that can share something rare, however small the tree.
const few = 3

// A clue is a term of a query that can count as evidence.
type clue struct {
	want
	term
	spread
}

// clues returns the query's terms without filler, the most telling first.
func (x *index) clues(q *query, in *pool) []clue {
	var clues []clue
	for _, w := range q.wants {
		t := x.vocabulary.terms[w.id]
		if t.form == name && w.written || t.form == pair && w.inTitle || t.form == word && !words().Filler.has(t.text) {
			clues = append(clues, clue{w, t, x.spread(w.id, in)})
		}
	}
	worth := func(c clue) float32 {
		if c.inTitle {
			return 3 * c.weight() * in.rarity(c.using)
		}
		return c.weight() * in.rarity(c.using)
	}
	slices.SortStableFunc(clues, func(a, b clue) int { return cmp.Compare(worth(b), worth(a)) })
	return clues
}

func (x *index) evidence(m match, clues []clue, in *pool) evidence {
	e := evidence{named: m.signals[isNamed] >= 0.5, frame: m.signals[isFrame] > 0, terse: in == x.pools[filekind.Config]}
	for _, c := range clues {
		p, has := x.posting(c.id, m.file)
		switch {
		case !has:
		case c.form == pair:
			e.phrase = e.phrase || c.using <= max(1, in.size/10)
		case c.form == word:
			if c.inTitle && p&inName != 0 {
				e.nameWords = appendNew(e.nameWords, c.said)
			}
			e.shared = appendNew(e.shared, c.said)
		case p.defined() > 0 && c.defining <= few && (c.inSpan || c.inTitle || isCompound(c.said)):
			e.defines = appendNew(e.defines, c.said)
		case c.using <= few && isCompound(c.said):
			e.uses = appendNew(e.uses, c.said)
		}
	}
	x.weighTitle(&e, m.file, clues, in)
	return e
}

func (x *index) weighTitle(e *evidence, file int, clues []clue, in *pool) {
	profile := &x.profiles[file]
	// A long file has any word once or twice.
	dwelling := min(3, max(1, float32(profile.length)/300))
	var total, had float32
	var inItsName uint8
	e.titleUnknown = true
	for _, c := range clues {
		if c.form != word || !c.inTitle {
			continue
		}
		rarity := in.rarity(c.using)
		if c.using == 0 && !isASCII(c.text) {
			rarity /= 5 // Japanese that the tree lacks says little against a file in English
		}
		total, e.titleUnknown = total+rarity, e.titleUnknown && c.using == 0
		p, has := x.posting(c.id, file)
		if !has {
			continue
		}
		if p&(inName|inFolder) == 0 && p.defined() == 0 {
			rarity *= min(1, p.count()/dwelling)
		}
		had, inItsName = had+rarity, inItsName+uint8(p&inName/inName)
		e.titleWords++
		e.uncommon = e.uncommon || c.using <= max(few, in.size/5)
	}
	e.titleShare, e.wholeName = had/max(total, 0.01), inItsName > 0 && inItsName >= profile.nameWords
}

func appendNew(said []string, word string) []string {
	if len(said) == quoted || slices.Contains(said, word) {
		return said
	}
	return append(said, word)
}

func isCompound(identifier string) bool {
	rest := strings.Trim(identifier[1:], "_")
	return strings.Contains(rest, "_") || rest != strings.ToLower(rest) && rest != strings.ToUpper(rest)
}

// strong reports whether the evidence is enough to send an agent to the file.
// The less that ties it to the request, the more of the title it must have.
func (e evidence) strong() bool {
	switch {
	case e.named, e.frame, slices.ContainsFunc(e.defines, isCompound):
		return true
	case e.wholeName && e.uncommon && e.titleShare >= 0.2:
		return true
	case len(e.defines)+len(e.uses) > 0:
		return e.titleShare >= 0.3 || e.titleUnknown
	case len(e.nameWords) > 0, e.phrase && e.titleWords > 1:
		return e.titleShare >= 0.35
	}
	return e.titleShare >= 0.5 && (e.titleWords > 1 || e.terse) && e.uncommon
}

// quoted is the most words that a reason lists.
const quoted = 4

// reason gives the two best grounds for the file, or "" if there is none.
func (e evidence) reason(say message.Catalog) string {
	var grounds []string
	ground := func(key string, said []string, most int) {
		if len(said) > 0 {
			grounds = append(grounds, say.Text(key, strings.Join(said[:min(most, len(said))], say.Text("locate.comma"))))
		}
	}
	ground("locate.defines", e.defines, 2)
	if e.named {
		grounds = append(grounds, say.Text("locate.named"))
	} else if e.frame {
		grounds = append(grounds, say.Text("locate.frame"))
	}
	ground("locate.uses", e.uses, 2)
	if len(grounds) == 0 {
		ground("locate.name", e.nameWords, quoted)
		ground("locate.shares", slices.DeleteFunc(slices.Clone(e.shared), func(s string) bool { return slices.Contains(e.nameWords, s) }), quoted)
	}
	return strings.Join(grounds[:min(2, len(grounds))], say.Text("locate.and"))
}
