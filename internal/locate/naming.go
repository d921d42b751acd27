package locate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/symbols"
	"github.com/baton-action/baton/internal/terms"
)

// This file decides whether a request names a place, or something in it, so clearly that a
// reader will agree.

// A naming says where the request has the name of a definition, the least telling first.
type naming int

const (
	notNamed naming = iota
	namedInSample
	namedInProse
	namedInTitle
)

// namingOf returns [notNamed] unless the request clearly means this definition: it writes the
// name as code, and no other definition has it, or it writes the name of the type before it.
func (s *placeSearch) namingOf(c *candidate) naming {
	if !c.name.isTerm() || c.Name == c.Parent || c.codeLines == 0 {
		return notNamed
	}
	t := s.query.use(c.name)
	isOnlyOne := s.namesakes[c.Name] <= 1 && s.index.frequency(c.name, s.code).defining <= fewFiles
	// parse_header for parseHeader is no chance, but "node" for Node is.
	isSpelledIn := func(text string) bool { return isCompound(c.Name) && c.Name[0] != '_' || hasIdentifier(text, c.Name) }
	switch {
	case !isOnlyOne && c.features[ranking.NamedWithParent] == 0:
	case c.Kind != symbols.Function && (!c.hasHeader() || s.query.namesMemberOf(c.name)): // Bucket.take means the method.
	case t.isCodeInTitle && isSpelledIn(s.query.titleText), c.Kind == symbols.Type && s.isTypeInTitle(c.Name, c.name):
		return namedInTitle
	case t.isCodeInProse && isSpelledIn(s.query.quoted.prose.String()):
		return namedInProse
	case t.inSample && isCompound(c.Name):
		return namedInSample
	}
	return notNamed
}

// isTypeInTitle reports whether the title has the name of a type. A plain word, such as
// Month, must have the same capital, and few files may define it.
func (s *placeSearch) isTypeInTitle(name string, id termID) bool {
	if !s.query.use(id).inTitle {
		return false
	}
	isSpelled := hasIdentifier(s.query.titleText, name)
	return isCompound(name) || unicode.IsUpper(rune(name[0])) && isSpelled && s.index.frequency(id, s.code).defining <= fewFiles
}

// namesMemberOf reports whether the prose has a member of the type, as in Bucket.take.
func (q *query) namesMemberOf(parent termID) bool {
	for names := range q.qualified {
		if names[0] == parent && q.use(names[1]).inProse {
			return true
		}
	}
	return false
}

// isFileInTitle reports whether the title has the file's name, as "no-unused-vars" or "the cart".
// No other file may have that name, and a name of one word may not be a common word.
func (s *placeSearch) isFileInTitle(file int) bool {
	const commonShare = 1.0 / 3
	path := s.index.files[file].Path
	name := terms.Of(filekind.Name(path))
	if len(name) == 0 || !strings.Contains(" "+strings.Join(s.query.title, " ")+" ", " "+strings.Join(name, " ")+" ") || !s.index.isOnlySubject(path) {
		return false
	}
	users := s.index.frequency(s.index.vocabulary.words[name[0]], s.code).using
	return len(name) > 1 || !words().Filler.has(name[0]) && users <= max(fewFiles, commonShare*s.code.size)
}

// rareNames returns the identifiers of the request's prose that the candidate's code has, and few other places.
func (s *placeSearch) rareNames(c *candidate) []string {
	const fewPlaces, fewUsers = 6, 10
	var rare []termID
	for _, u := range c.inCode {
		t, use := s.index.vocabulary.terms[u.term], s.query.use(u.term)
		// If one of the places defines it, that is the place to look, and not each of its callers.
		if t.kind != nameTerm || !use.isCodeInProse || u.term == c.parent || s.namesakes[t.spelling] > 0 {
			continue
		}
		isRare := s.using[u.term] <= fewPlaces*(1+ranking.Flag(use.inTitle)) && s.index.frequency(u.term, s.code).using <= fewUsers
		isDeliberate := isCompound(t.spelling) || use.isCodeInTitle
		if isRare && isDeliberate && c.Name != "" && c.spells(t.spelling) {
			rare = append(rare, u.term)
		}
	}
	return s.spellings(rare)
}

// flagsOf returns the options of the request's prose, such as --dry-run, that the candidate has as strings.
func (s *placeSearch) flagsOf(c *candidate) []string {
	flags := lists.Filter(lists.Unique(s.query.flags), func(flag string) bool {
		return slices.ContainsFunc(c.lines, func(line symbols.Line) bool {
			return slices.Contains(line.Strings, "--"+flag) || strings.Contains(flag, "-") && slices.Contains(line.Strings, flag)
		})
	})
	return lists.Map(flags, func(flag string) string { return "--" + flag })
}
