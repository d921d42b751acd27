package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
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
	// valueKey first, if there is one. parent is the message's second value.
	key, valueKey string
	values        []string
	parent        string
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
	case name.inTitle && c.codeLines > 0 && s.query == s.index.request:
		return one(ranking.TitleName, "in_title", "")
	case c.quotedCode != "" && s.copies[c.quotedCode] <= maxCopies && !strings.Contains(c.quotedCode, "`"):
		return one(ranking.QuotedCode, "code", c.quotedCode)
	case name.inProse && c.codeLines > 0:
		return one(ranking.NamedInBody, "in_body", "")
	}
	if names := s.rareNames(c); len(names) > 0 {
		return reason{evidence: ranking.UsesName, key: "locate.place_uses", valueKey: "locate.identifier", values: lists.First(names, 2)}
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
	isOnlyOne := s.namesakes[c.Name] <= 1 && s.index.frequency(c.name, s.code).defining <= fewFiles
	isMeant := c.features[ranking.NamedWithParent] > 0 || t.looksLikeCode && isOnlyOne
	if !isMeant || !s.query.spells(c.Name) {
		return queryTerm{}
	}
	if c.Kind != symbols.Function && (!c.hasHeader() || s.query.namesMemberOf(c.name)) {
		return queryTerm{} // Bucket.take means the method, and not the top of its class.
	}
	return t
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
		if s.namesakes[t.spelling] > 0 {
			continue // Its definition is the place to look, and not each of its callers.
		}
		isRare := s.using[u.term] <= fewPlaces*(1+ranking.Flag(use.inTitle)) && s.index.frequency(u.term, s.code).using <= fewUsers
		if isRare && (isCompound(t.spelling) || use.inTitle && use.inCodeSpan) && c.Name != "" && c.spells(t.spelling) {
			rare = append(rare, u.term)
		}
	}
	return s.spellings(rare)
}

// reasonInWords names the words that the candidate shares with the request. They are evidence
// only for a definition in a file with strong evidence, which has two of the title's words, one
// of them rare. The name of its type counts as one.
func (s *placeSearch) reasonInWords(c *candidate) reason {
	const maxWords, rareShare = 3, 0.2
	var shared, inTitle []termID
	hasRareWord := false
	for _, u := range slices.Concat(c.inCode, c.inComments) {
		t, use := s.index.vocabulary.terms[u.term], s.query.use(u.term)
		if t.kind != wordTerm || use.count == 0 {
			continue
		}
		if shared = append(shared, u.term); use.isTitleWord && !words().Filler.has(t.text) {
			inTitle = append(inTitle, u.term)
			hasRareWord = hasRareWord || s.index.frequency(u.term, s.code).using <= max(fewFiles, rareShare*s.code.size)
		}
	}
	r := reason{evidence: ranking.TitleWords, key: "locate.place_title_words", valueKey: "locate.word", values: lists.First(s.spellings(inTitle), maxWords)}
	isMember := s.query.use(c.parent).inTitle && isCompound(c.Parent) && c.Name != c.Parent
	switch {
	case c.Name == "" || !c.inStrongFile:
	case len(r.values) > 0 && isMember:
		r.key, r.parent = "locate.place_member", c.Parent
		return r
	case len(r.values) >= 2 && hasRareWord:
		return r
	}
	return reason{key: "locate.place_words", valueKey: "locate.word", values: lists.First(s.spellings(shared), maxWords)}
}

// mayBeShown is false for a test, unless the title is about tests. A request often quotes or
// links a test, to show what the code does.
func (s *placeSearch) mayBeShown(c *candidate) bool {
	isTest := s.index.kind(c.file) == filekind.Test || c.isTest()
	return !isTest || words().Tests.in(s.query.title) || slices.Contains(s.query.title, "test")
}

// spellings returns the terms as the request writes them, the rarest first.
func (s *placeSearch) spellings(ids []termID) []string {
	slices.SortStableFunc(ids, func(a, b termID) int {
		return cmp.Compare(s.index.frequency(a, s.code).using, s.index.frequency(b, s.code).using)
	})
	return lists.Unique(lists.Map(ids, func(id termID) string { return s.index.vocabulary.terms[id].spelling }))
}

// text returns the reason as the end of a sentence. source is the word for what it was found in.
func (r reason) text(say message.Catalog, source string) string {
	values := r.values
	if r.valueKey != "" {
		values = lists.Map(values, func(value string) string { return say.Text(r.valueKey, value) })
	}
	list := values[len(values)-1]
	if len(values) > 1 {
		list = say.Text("locate.last", strings.Join(values[:len(values)-1], say.Text("locate.comma")), list)
	}
	return say.Text(r.key, list, r.parent, source)
}

// describe returns the candidate as a plan has it.
func (s *placeSearch) describe(c *candidate, r reason, say message.Catalog) plan.Place {
	name := c.Name
	if c.Parent != "" && c.Parent != name && (c.isConstructor() || s.index.hasNamesake(c.place)) {
		name = c.Parent + "." + name
	}
	source := "locate.issue"
	if s.query != s.index.request {
		source = "locate.task"
	}
	return plan.Place{Path: s.index.files[c.file].Path, Start: c.Start, End: c.End, Name: name, Reason: r.text(say, say.Text(source))}
}
