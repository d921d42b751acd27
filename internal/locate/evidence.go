package locate

import (
	"cmp"
	"slices"
	"strings"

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
	// titleShared and bodyShared count those that are not common in the tree,
	// and titleShare is the share of the title's words that it has.
	titleShared, bodyShared int
	titleShare              float32
}

// A clue is a term of a query that can count as evidence.
type clue struct {
	want
	term
	spread
}

// clues returns the query's words and names without filler, the most telling first.
func (x *index) clues(q *query, in *pool) []clue {
	var clues []clue
	for _, w := range q.wants {
		t := x.vocabulary.terms[w.id]
		if t.form == name && w.written || t.form == word && !words().Filler.has(t.text) {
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
	const few = 3
	e := evidence{named: m.signals[isNamed] >= 0.5, frame: m.signals[isFrame] > 0}
	var titleWords, titleHas float32
	for _, c := range clues {
		p, has := x.posting(c.id, m.file)
		// Japanese that the tree lacks says nothing against a file in English.
		if c.form == word && c.inTitle && (c.using > 0 || isASCII(c.text)) {
			titleWords++
		}
		switch {
		case !has:
		case c.form == name && p.defined() > 0 && c.defining <= few && (c.inSpan || c.inTitle || isCompound(c.said)):
			e.defines = append(e.defines, c.said)
		case c.form == name && c.using <= few && isCompound(c.said):
			e.uses = append(e.uses, c.said)
		case c.form == word:
			e.addWord(c, p, c.using <= max(few, in.size/5))
			if c.inTitle {
				titleHas++
			}
		}
	}
	e.titleShare = titleHas / max(1, titleWords)
	return e
}

func (e *evidence) addWord(c clue, p posting, uncommon bool) {
	if c.inTitle && p&inName != 0 && !slices.Contains(e.nameWords, c.said) {
		e.nameWords = append(e.nameWords, c.said)
	}
	if len(e.shared) < quoted && !slices.Contains(e.shared, c.said) {
		e.shared = append(e.shared, c.said)
	}
	switch {
	case uncommon && c.inTitle:
		e.titleShared++
	case uncommon:
		e.bodyShared++
	}
}

func isCompound(identifier string) bool {
	rest := strings.Trim(identifier[1:], "_")
	return strings.Contains(rest, "_") || rest != strings.ToLower(rest) && rest != strings.ToUpper(rest)
}

// strong reports whether the evidence is enough to send an agent to the file.
func (e evidence) strong() bool {
	switch {
	case e.named || e.frame || len(e.defines) > 0 || len(e.uses) > 0:
		return true
	case len(e.nameWords) > 0:
		return e.titleShare >= 0.5 || e.titleShared >= 2 || e.titleShared == 1 && e.titleShare > 0.3
	}
	return e.titleShared >= 2 && e.titleShare >= 0.5 || e.titleShared >= 1 && e.titleShare >= 0.75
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
