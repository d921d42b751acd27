package locate

import (
	"path"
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
	isSpelledIn := func(text string) bool { return s.isRespelled(c.Name, c.name) || hasIdentifier(text, c.Name) }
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

// isRespelled reports whether the request means the name although it writes it in another style.
// parse_header for parseHeader is no chance. But "node" for Node is, a type FixedRate is not the
// function fixed_rate, and a definition with the request's own spelling comes first.
func (s *placeSearch) isRespelled(name string, id termID) bool {
	spelling := s.index.vocabulary.terms[id].spelling
	isType := spelling != strings.ToUpper(spelling) && unicode.IsUpper(rune(spelling[0])) && name == strings.ToLower(name)
	return isCompound(name) && name[0] != '_' && !isType && s.namesakes[spelling] == 0
}

// isTypeInTitle reports whether the title has the name of a type. A plain word, such as
// Month, must have the same capital, and few files may define it.
func (s *placeSearch) isTypeInTitle(name string, id termID) bool {
	if !s.query.use(id).inTitle {
		return false
	}
	if !hasIdentifier(s.query.titleText, name) {
		return s.isRespelled(name, id)
	}
	return isCompound(name) || unicode.IsUpper(rune(name[0])) && s.index.frequency(id, s.code).defining <= fewFiles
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

// isFileInTitle reports whether the title has the file's name, as "no-unused-vars" or "the cart", and
// no other folder has a file of that name. It may lack the first or the last word, as "Swift" for
// lexer-swift.js, if no other name has the rest.
func (s *placeSearch) isFileInTitle(file int) bool {
	x := s.index
	name := terms.Of(filekind.Name(x.files[file].Path))
	if s.isNameInTitle(name) {
		namesakes := x.filesAbout(filekind.Code, filekind.Subject(x.files[file].Path))
		return len(namesakes) <= 1 || !slices.ContainsFunc(namesakes, func(other int) bool { return path.Dir(x.files[other].Path) != path.Dir(x.files[file].Path) })
	}
	return len(name) > 1 && slices.ContainsFunc([][]string{name[1:], name[:len(name)-1]}, func(part []string) bool {
		return s.isNameInTitle(part) && x.countNamedWith(part) == 1
	})
}

// isNameInTitle reports whether the title has the stems in a row. One alone may be
// neither a common word nor a part of an identifier.
func (s *placeSearch) isNameInTitle(stems []string) bool {
	const commonShare = 1.0 / 3
	if len(stems) == 0 || !strings.Contains(" "+strings.Join(s.query.title, " ")+" ", " "+strings.Join(stems, " ")+" ") {
		return false
	}
	first := s.index.vocabulary.words[stems[0]]
	isCommon := words().Filler.has(stems[0]) || s.index.frequency(first, s.code).using > max(fewFiles, commonShare*s.code.size)
	return len(stems) > 1 || !isCommon && s.query.use(first).isTitleWord
}

// countNamedWith counts the files of code that have all the stems in their name.
func (x *Index) countNamedWith(stems []string) int {
	return len(lists.Filter(x.postings[x.vocabulary.words[stems[0]]], func(p posting) bool {
		return p.usage.inName && x.kind(int(p.file)) == filekind.Code && !slices.ContainsFunc(stems[1:], func(stem string) bool {
			u, _ := x.usageIn(int(p.file), x.vocabulary.words[stem])
			return !u.inName
		})
	}))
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

// literalsOf returns the options and ids of the request's prose that the candidate has as strings.
// Code may have --dry-run without its dashes, but "force" alone may mean anything.
func (s *placeSearch) literalsOf(c *candidate) []string {
	return lists.Filter(lists.Unique(s.query.literals), func(literal string) bool {
		bare := strings.TrimPrefix(literal, "--")
		return slices.ContainsFunc(c.lines, func(line symbols.Line) bool {
			return slices.Contains(line.Strings, literal) || strings.Contains(bare, "-") && slices.Contains(line.Strings, bare)
		})
	})
}
