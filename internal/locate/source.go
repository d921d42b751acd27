package locate

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/symbols"
)

const (
	// MaxFilePlaces limits the places of one file.
	MaxFilePlaces = 2000
	// MaxDividedFiles limits the files that are divided into places for one plan.
	MaxDividedFiles = 50
)

// A source is a file of code, divided into places.
type source struct {
	symbols.File
	places []place
}

// A place is a stretch of a file, and how it uses the vocabulary. That is the same for all queries.
type place struct {
	symbols.Stretch
	file  int
	lines []symbols.Line
	// inCode and inComments hold the terms of the lines that have code, and of the others.
	inCode, inComments         []termUsage
	words, codeLines, branches int
	// name and parent are the ids of the definition's names, or 0 if no query has them.
	name, parent termID
	// nameWords has the id of each word of the name, or 0.
	nameWords []termID
}

// mayDivide reports whether a task may have the file divided into places. That is limited,
// because the index keeps the text of each.
func (x *Index) mayDivide(file int) bool {
	return x.sources[file] != nil || len(x.sources) < MaxDividedFiles
}

// source divides a file into places. A document or a configuration file has none.
func (x *Index) source(file int) *source {
	if s, ok := x.sources[file]; ok {
		return s
	}
	s, path := &source{}, x.files[file].Path
	x.sources[file] = s
	if kind := x.kind(file); !slices.Contains([]filekind.Kind{filekind.Code, filekind.Asset, filekind.Sample, filekind.Test}, kind) {
		return s
	}
	s.File = symbols.Parse(path, x.tree.Text(path))
	s.places = make([]place, min(len(s.Stretches), MaxFilePlaces))
	var code, comments []byte
	for i := range s.places {
		p := &s.places[i]
		*p = place{Stretch: s.Stretches[i], file: file, lines: s.LinesOf(s.Stretches[i])}
		code, comments = code[:0], comments[:0]
		for _, line := range p.lines {
			if line.Code != "" {
				code, p.codeLines = append(append(code, line.Code...), '\n'), p.codeLines+1
			}
			comments = append(append(comments, line.Text[len(line.Code):]...), '\n')
		}
		x.scanPlace(p, code, comments)
	}
	return s
}

func (x *Index) scanPlace(p *place, code, comments []byte) {
	stats := x.scanner.scanText(code)
	p.inCode, p.branches = x.scanner.takeUsages(), stats.branches
	p.words = stats.words + x.scanner.scanText(comments).words
	p.inComments = x.scanner.takeUsages()
	if ids := x.scanner.termsOf([]byte(p.Name)).ids; ids != nil {
		p.name, p.nameWords = ids.name, ids.words
	}
	if ids := x.scanner.termsOf([]byte(p.Parent)).ids; ids != nil {
		p.parent = ids.name
	}
}

// hasHeader reports whether the place has the line that names its definition.
func (p *place) hasHeader() bool { return p.Has(p.Line) }

func (p *place) isConstructor() bool {
	return p.Kind == symbols.Function && p.Parent != "" && (words().Constructors[p.Name] || p.Name == p.Parent)
}

// isTest reports whether the place is a test or a benchmark within a source file, as in Rust.
func (p *place) isTest() bool {
	hasAttribute := slices.ContainsFunc(p.lines, func(line symbols.Line) bool {
		return strings.HasPrefix(line.Code, "#[") && testAttribute.MatchString(line.Code)
	})
	return hasAttribute || p.Parent == "tests" || p.Parent == "test" || strings.HasPrefix(p.Name, "test_")
}

var testAttribute = regexp.MustCompile(`^#\[(?:cfg\(test\)|(?:\w+::)?(?:test|bench)\b)`)

// usesInCode reports whether the place's code has the term.
func (p *place) usesInCode(id termID) bool {
	return slices.ContainsFunc(p.inCode, func(u termUsage) bool { return u.term == id })
}

// spells reports whether the place's code has the identifier, in this very spelling.
func (p *place) spells(identifier string) bool {
	return slices.ContainsFunc(p.lines, func(line symbols.Line) bool { return hasIdentifier(line.Code, identifier) })
}

func hasIdentifier(text, identifier string) bool {
	if !strings.Contains(text, identifier) {
		return false
	}
	for start, end := range identifiers([]byte(text)) {
		if text[start:end] == identifier {
			return true
		}
	}
	return false
}

// terms yields each term of the place with its count. counts is a buffer with a zero for
// each term of the vocabulary, and is left so.
func (p *place) terms(counts []uint8) iter.Seq2[termID, uint8] {
	return func(yield func(termID, uint8) bool) {
		both := [][]termUsage{p.inCode, p.inComments}
		for _, usages := range both {
			for _, u := range usages {
				counts[u.term] += min(u.usage.count, math.MaxUint8/2)
			}
		}
		isWanted := true
		for _, usages := range both {
			for _, u := range usages {
				isWanted = isWanted && (counts[u.term] == 0 || yield(u.term, counts[u.term]))
				counts[u.term] = 0
			}
		}
	}
}

// calls reports whether the place's code calls a function with the name.
func (p *place) calls(name string) bool {
	return slices.ContainsFunc(p.lines, func(line symbols.Line) bool {
		return strings.Contains(line.Code, name+"(") && hasIdentifier(line.Code, name)
	})
}
