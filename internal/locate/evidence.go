package locate

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/message"
)

// evidence is what connects a file with the request, in the request's own words. A
// ranking only compares files; the evidence shows whether the best one is any good.
type evidence struct {
	// The request has the file's path, in its text or in a stack trace.
	// isMentioned is set if it has the path only in passing.
	isNamed, isFrame, isMentioned bool
	// defines and uses hold identifiers that few other files have.
	defines, uses []string
	// nameWords are the title's words in the file's name.
	nameWords []string
	// shared holds the request's words that the file has, the most significant first.
	shared []string

	// titleWords counts the title's words in the file. titleShare weighs them, from 0 to 1,
	// by how rare they are in the tree and how frequent in the file.
	titleWords int
	titleShare float32
	// These are set if few other files have one of those words, or two of them in a row.
	hasRareWord, hasRarePair bool
	// titleIsUnknown is set if no file has any word of the title.
	titleIsUnknown bool
	// definesTitleName is set if the file defines a compound identifier of the title.
	definesTitleName bool
}

// fewFiles is the number of files that may share a term which still counts as rare.
const fewFiles = 3

// A clue is a term of a query that can count as evidence.
type clue struct {
	use   queryTerm
	term  term
	files frequency
}

// clues returns the query's terms without filler words, the most significant first.
func (x *Index) clues(q *query, in *corpus) []clue {
	var clues []clue
	for _, use := range q.terms {
		switch t := x.vocabulary.terms[use.id]; {
		case t.kind == nameTerm && use.looksLikeCode, t.kind == pairTerm && use.inTitle, t.kind == wordTerm && !words().Filler.has(t.text):
			clues = append(clues, clue{use, t, x.frequency(use.id, in)})
		}
	}
	significance := func(c clue) float32 {
		if c.use.inTitle {
			return 3 * c.use.weight() * in.idf(c.files.using)
		}
		return c.use.weight() * in.idf(c.files.using)
	}
	slices.SortStableFunc(clues, func(a, b clue) int { return cmp.Compare(significance(b), significance(a)) })
	return clues
}

func (x *Index) evidence(m match, clues []clue, in *corpus) evidence {
	e := evidence{isNamed: m.Features[ranking.IsNamed] >= 0.5, isFrame: m.Features[ranking.IsFrame] > 0, isMentioned: m.Features[ranking.IsMentioned] >= 0.5}
	for _, c := range clues {
		if u, ok := x.usageIn(m.file, c.use.id); ok {
			e.add(c, u, in)
		}
	}
	x.weighTitle(&e, m.file, clues, in)
	return e
}

func (e *evidence) add(c clue, u usage, in *corpus) {
	spelling := c.term.spelling
	switch c.term.kind {
	case pairTerm:
		e.hasRarePair = e.hasRarePair || c.files.using <= max(1, in.size/10)
	case wordTerm:
		if c.use.inTitle && u.inName {
			e.nameWords = appendNew(e.nameWords, spelling)
		}
		if len(e.shared) == 0 || utf8.RuneCountInString(spelling) > 1 { // A single kanji is usually half a word.
			e.shared = appendNew(e.shared, spelling)
		}
	case nameTerm:
		isDeliberate := c.use.inCodeSpan || c.use.inTitle || isCompound(spelling)
		if u.defined > 0 && c.files.defining <= fewFiles && isDeliberate {
			e.defines = appendNew(e.defines, spelling)
			e.definesTitleName = e.definesTitleName || c.use.inTitle && isCompound(spelling)
		} else if c.files.using <= fewFiles && isCompound(spelling) {
			e.uses = appendNew(e.uses, spelling)
		}
	}
}

func (x *Index) weighTitle(e *evidence, file int, clues []clue, in *corpus) {
	const typicalWords = 1000 // A much longer file has almost any word once or twice.
	length := float32(x.stats[file].words) / typicalWords
	var total, found float32
	spellings := map[string]bool{} // A Japanese word is several terms.
	isKnown := false
	for _, c := range clues {
		if c.term.kind != wordTerm || !c.use.inTitle {
			continue
		}
		weight := in.idf(c.files.using)
		if c.files.using == 0 && !isASCII(c.term.text) {
			weight /= 5 // A Japanese word that the tree lacks says little against a file in English.
		}
		total, isKnown = total+weight, isKnown || c.files.using > 0
		if u, ok := x.usageIn(file, c.use.id); ok {
			if !u.inName && !u.inFolder {
				weight *= saturate(u.count, length, 3, 0.75)
			}
			found, spellings[c.term.spelling] = found+weight, true
			e.hasRareWord = e.hasRareWord || c.files.using <= max(fewFiles, in.size/20)
		}
	}
	e.titleShare, e.titleWords, e.titleIsUnknown = found/max(total, 0.01), len(spellings), !isKnown && found == 0
}

// maxQuotedWords is the most words that a reason lists.
const maxQuotedWords = 4

func appendNew(words []string, word string) []string {
	if len(words) == maxQuotedWords || slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}

// isCompound is true for parse_header and parseHeader, but not for Parse or PARSE.
func isCompound(identifier string) bool {
	rest := strings.Trim(identifier[1:], "_")
	return strings.Contains(rest, "_") || rest != strings.ToLower(rest) && rest != strings.ToUpper(rest)
}

// reason returns the two best reasons for the file as one text, or "" if there is none.
func (e evidence) reason(say message.Catalog) string {
	var reasons []string
	add := func(key string, words []string, limit int) {
		if len(words) > 0 {
			reasons = append(reasons, say.Text(key, strings.Join(words[:min(limit, len(words))], say.Text("locate.comma"))))
		}
	}
	add("locate.defines", e.defines, 2)
	if e.isNamed {
		reasons = append(reasons, say.Text("locate.named"))
	} else if e.isFrame {
		reasons = append(reasons, say.Text("locate.frame"))
	}
	add("locate.uses", e.uses, 2)
	if len(reasons) == 0 && e.isMentioned {
		reasons = append(reasons, say.Text("locate.named"))
	}
	if len(reasons) == 0 {
		add("locate.name", e.nameWords, maxQuotedWords)
		add("locate.shares", slices.DeleteFunc(slices.Clone(e.shared), func(s string) bool { return slices.Contains(e.nameWords, s) }), maxQuotedWords)
	}
	return strings.Join(reasons[:min(2, len(reasons))], say.Text("locate.and"))
}
