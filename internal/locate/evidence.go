package locate

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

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
	// rare says that few other files have one of those, and phrase that two stand
	// together as few other files have them.
	rare, phrase bool
	// titleUnknown says that no file has any word of the title.
	titleUnknown bool
	// definesTitle says that it defines a compound identifier of the title.
	definesTitle bool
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
	e := evidence{named: m.signals[isNamed] >= 0.5, frame: m.signals[isFrame] > 0}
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
			if len(e.shared) == 0 || utf8.RuneCountInString(c.said) > 1 { // a lone kanji is mostly half a word
				e.shared = appendNew(e.shared, c.said)
			}
		case p.defined() > 0 && c.defining <= few && (c.inSpan || c.inTitle || isCompound(c.said)):
			e.defines = appendNew(e.defines, c.said)
			e.definesTitle = e.definesTitle || c.inTitle && isCompound(c.said)
		case c.using <= few && isCompound(c.said):
			e.uses = appendNew(e.uses, c.said)
		}
	}
	x.weighTitle(&e, m.file, clues, in)
	return e
}

func (x *index) weighTitle(e *evidence, file int, clues []clue, in *pool) {
	const usualLength = 1000 // words; a long file has any word once or twice
	length := float32(x.profiles[file].length) / usualLength
	var total, had float32
	said := map[string]bool{} // a Japanese word is several terms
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
		if p, has := x.posting(c.id, file); has {
			if p&(inName|inFolder) == 0 {
				rarity *= saturate(p.count(), length, 3, 0.75)
			}
			had, said[c.said] = had+rarity, true
			e.rare = e.rare || c.using <= max(few, in.size/20)
		}
	}
	e.titleShare, e.titleWords, e.titleUnknown = had/max(total, 0.01), len(said), e.titleUnknown && had == 0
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
