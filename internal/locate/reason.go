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
	"github.com/baton-action/baton/internal/terms"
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
	hasMessage, name := c.message != "" && s.copies[c.message] <= maxCopies, s.namingOf(c)
	isPhrase := hasMessage && len(terms.Of(c.message)) > 2 // Two words are often a label or a name.
	switch {
	case hasMessage && c.raises:
		return one(ranking.RaisedError, "raises", c.message)
	case isPhrase:
		return one(ranking.Message, "message", c.message)
	case c.citedLine > 0:
		return one(ranking.CitedLine, "line", strconv.Itoa(c.citedLine))
	case c.frame > 0:
		return one(ranking.Frame, "frame", "")
	case name == namedInTitle && s.query == s.index.request:
		return one(ranking.TitleName, "in_title", "")
	case c.quotedCode != "" && s.copies[c.quotedCode] <= maxCopies && !strings.Contains(c.quotedCode, "`"):
		return one(ranking.QuotedCode, "code", c.quotedCode)
	case name >= namedInProse:
		return one(ranking.NamedInBody, "in_body", "")
	case hasMessage:
		return one(ranking.UsesName, "message", c.message)
	}
	if names := append(s.literalsOf(c), s.rareNames(c)...); len(names) > 0 {
		return reason{evidence: ranking.UsesName, key: "locate.place_uses", valueKey: "locate.identifier", values: lists.First(names, 2)}
	}
	if name == namedInSample {
		return one(ranking.UsedInSample, "in_sample", "")
	}
	return s.reasonInWords(c)
}

// reasonInWords names the words that the candidate shares with the request. They are evidence
// for a definition if the title names its type or its file. Otherwise it must be in a file with
// strong evidence, and have two of the title's words, one of them rare. Common words, such as
// "null", convince nobody, so they are the last resort.
func (s *placeSearch) reasonInWords(c *candidate) reason {
	const maxWords, rareShare = 3, 0.2
	var shared, inTitle, rare []termID
	for _, u := range slices.Concat(c.inCode, c.inComments) {
		t, use := s.index.vocabulary.terms[u.term], s.query.use(u.term)
		if t.kind != wordTerm || use.count == 0 || words().Filler.has(t.text) || slices.Contains(shared, u.term) {
			continue
		}
		if shared = append(shared, u.term); use.isTitleWord {
			inTitle = append(inTitle, u.term)
			if s.index.frequency(u.term, s.code).using <= max(fewFiles, rareShare*s.code.size) {
				rare = append(rare, u.term)
			}
		}
	}
	r := reason{evidence: ranking.TitleWords, key: "locate.place_title_words", valueKey: "locate.word"}
	r.values = lists.First(s.spellings(inTitle), min(maxWords, max(2, len(rare))))
	isMember, hasWords := c.Name != c.Parent && s.isTypeInTitle(c.Parent, c.parent), len(r.values) >= 2 && len(rare) > 0
	switch {
	case c.Name == "" || c.codeLines == 0:
	case isMember && hasWords:
		r.key, r.parent = "locate.place_member", c.Parent
		return r
	case isMember:
		return reason{evidence: ranking.TitleWords, key: "locate.place_in_type", values: []string{c.Parent}}
	case c.inTitleFile:
		return reason{evidence: ranking.TitleWords, key: "locate.place_in_file", values: []string{""}}
	case hasWords && c.inStrongFile:
		return r
	}
	return reason{key: "locate.place_words", valueKey: "locate.word", values: lists.First(s.spellings(shared), maxWords)}
}

// mayBeShown is false for a test or an example, unless the title is about those. A request often
// quotes or links one, to show what the code does. It is also false for a table that is passed over.
func (s *placeSearch) mayBeShown(c *candidate) bool {
	switch kind := s.index.kind(c.file); {
	case kind == filekind.Test || c.isTest():
		return words().Tests.in(s.query.title)
	case kind == filekind.Sample:
		return words().Samples.in(s.query.title) || c.inTitleFile
	}
	return !c.isPassedOver
}

// spellings returns the terms as the request writes them: the title's first, and then the rarest.
func (s *placeSearch) spellings(ids []termID) []string {
	slices.SortStableFunc(ids, func(a, b termID) int {
		inTitle := cmp.Compare(ranking.Flag(s.query.use(b).inTitle), ranking.Flag(s.query.use(a).inTitle))
		return cmp.Or(inTitle, cmp.Compare(s.index.frequency(a, s.code).using, s.index.frequency(b, s.code).using))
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
