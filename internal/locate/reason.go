package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/symbols"
)

// A reason says why a place is listed. It quotes only what the request has too.
type reason struct {
	evidence ranking.Evidence
	// key is that of a message, and values go into it as one list. Each is put into the message
	// valueKey first, if there is one.
	key, valueKey string
	values        []string
}

// maxCopies is the number of places that may have a quotation which still counts as evidence.
const maxCopies = 2

// reasonFor returns the best reason that is true of the candidate's own lines.
func (s *placeSearch) reasonFor(c *candidate) reason {
	const maxQuoted = 80
	one := func(evidence ranking.Evidence, key, value string) reason {
		return reason{evidence: evidence, key: "locate.place_" + key, values: []string{shorten.ToChars(value, maxQuoted)}}
	}
	hasMessage, name := c.message != "" && s.copies[c.message] <= maxCopies, s.useOfName(c)
	switch {
	case hasMessage && c.raises:
		return one(ranking.Message, "raises", c.message)
	case hasMessage:
		return one(ranking.Message, "message", c.message)
	case c.citedLine > 0:
		return one(ranking.CitedLine, "line", strconv.Itoa(c.citedLine))
	case c.frame > 0:
		return one(ranking.Frame, "frame", "")
	case name.inTitle:
		return one(ranking.TitleName, "in_title", "")
	case c.quotedCode != "" && s.copies[c.quotedCode] <= maxCopies && !strings.Contains(c.quotedCode, "`"):
		return one(ranking.QuotedCode, "code", c.quotedCode)
	case name.inProse:
		return one(ranking.NamedInBody, "in_body", "")
	}
	if names := s.rareNames(c); len(names) > 0 {
		return reason{ranking.UsesName, "locate.place_uses", "locate.identifier", lists.First(names, 2)}
	}
	if name.inSample && isCompound(c.Name) {
		return one(ranking.UsedInSample, "in_sample", "")
	}
	return s.reasonInWords(c)
}

// useOfName returns how the request uses the name of the candidate's definition. It is zero
// unless the request clearly means this definition.
func (s *placeSearch) useOfName(c *candidate) queryTerm {
	if !c.name.isTerm() || c.Name == c.Parent {
		return queryTerm{}
	}
	t := s.query.use(c.name)
	isOnlyOne := s.namesakes[c.name] <= 1 && s.index.frequency(c.name, s.code).defining <= fewFiles
	isSpelled := hasIdentifier(s.query.quoted.prose.String(), c.Name) || isCompound(c.Name) && t.inProse
	if c.features[ranking.NamedWithParent] > 0 || t.looksLikeCode && isOnlyOne && isSpelled && (c.Kind == symbols.Function || c.hasHeader()) {
		return t
	}
	return queryTerm{}
}

// rareNames returns the identifiers of the request's prose that the candidate's code has, and few other places.
func (s *placeSearch) rareNames(c *candidate) []string {
	const fewPlaces, fewUsers = 6, 10
	var rare []termID
	for _, u := range c.inCode {
		t, use := s.index.vocabulary.terms[u.term], s.query.use(u.term)
		if t.kind != nameTerm || !use.inProse || u.term == c.name || u.term == c.parent {
			continue
		}
		isRare := s.using[u.term] <= fewPlaces && s.index.frequency(u.term, s.code).using <= fewUsers
		if isRare && (isCompound(t.spelling) || use.inTitle && use.inCodeSpan) && c.Name != "" && c.spells(t.spelling) {
			rare = append(rare, u.term)
		}
	}
	return s.spellings(rare)
}

// reasonInWords names the words that the candidate shares with the request. They are evidence
// if two are the title's and rare, and the place is a definition.
func (s *placeSearch) reasonInWords(c *candidate) reason {
	var shared, inTitle, rare []termID
	for _, u := range slices.Concat(c.inCode, c.inComments) {
		t, use := s.index.vocabulary.terms[u.term], s.query.use(u.term)
		if t.kind != wordTerm || use.count == 0 || slices.Contains(shared, u.term) {
			continue
		}
		if shared = append(shared, u.term); use.inTitle && !words().Filler.has(t.text) {
			inTitle = append(inTitle, u.term)
			if s.index.frequency(u.term, s.code).using <= max(fewFiles, s.code.size/5) {
				rare = append(rare, u.term)
			}
		}
	}
	r := reason{key: "locate.place_title_words", valueKey: "locate.word", values: lists.First(s.spellings(inTitle), maxQuotedWords)}
	if len(r.values) >= 2 && len(rare) > 0 && c.Name != "" {
		r.evidence = ranking.TitleWords
	} else {
		r.key, r.values = "locate.place_words", lists.First(s.spellings(shared), maxQuotedWords)
	}
	return r
}

// spellings returns the terms as the request writes them, the rarest first.
func (s *placeSearch) spellings(ids []termID) []string {
	slices.SortStableFunc(ids, func(a, b termID) int {
		return cmp.Compare(s.index.frequency(a, s.code).using, s.index.frequency(b, s.code).using)
	})
	return lists.Unique(lists.Map(ids, func(id termID) string { return s.index.vocabulary.terms[id].spelling }))
}

func (r reason) text(say message.Catalog) string {
	values := r.values
	if r.valueKey != "" {
		values = lists.Map(values, func(value string) string { return say.Text(r.valueKey, value) })
	}
	list := values[len(values)-1]
	if len(values) > 1 {
		list = say.Text("locate.last", strings.Join(values[:len(values)-1], say.Text("locate.comma")), list)
	}
	return say.Text(r.key, list)
}

// describe returns the candidate as a plan has it.
func (s *placeSearch) describe(c *candidate, r reason, say message.Catalog) plan.Place {
	name := c.Name
	if c.Parent != "" && c.Parent != name && (c.isConstructor() || s.index.hasNamesake(c.place)) {
		name = c.Parent + "." + name
	}
	return plan.Place{Path: s.index.files[c.file].Path, Start: c.Start, End: c.End, Name: name, Reason: r.text(say)}
}
