package locate

import (
	"math"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
	"github.com/baton-action/baton/internal/symbols"
)

// A candidate is a place, and how it matches one query.
type candidate struct {
	*place
	features *[ranking.PlaceFeatures]float32
	// message is the longest of its strings that the request quotes, and raises is set if that
	// is an error's. quotedCode is the longest of its lines that the request quotes.
	message, quotedCode string
	raises              bool
	// messageLine is the index of the line that has the message.
	messageLine int
	// isPassedOver is set on a table of messages that has led on to the functions which use it.
	isPassedOver bool
	// frame counts the places of a stack trace from the innermost, which is 1.
	frame int
	// citedLine is one of its lines, whose number the request gives.
	citedLine int
	// inStrongFile is set if its file as a whole has strong evidence, and inTitleFile if the title has the file's name.
	inStrongFile, inTitleFile bool
}

// A placeSearch measures the places of the best files for one query.
type placeSearch struct {
	index *Index
	query *query
	code  *corpus
	// matches are the files, and candidates holds the places of each. all has them in one list.
	matches    []match
	candidates [][]*candidate
	all        []*candidate
	// using counts the candidates that have each term, and namesakes the definitions with each name.
	using     []float32
	namesakes map[string]float32
	// copies counts the candidates that have each quoted message or line.
	copies map[string]float32
}

// searchPlaces divides the first n of the files into places, and measures those.
func (x *Index) searchPlaces(q *query, matches []match, n int) *placeSearch {
	terms := len(x.vocabulary.terms)
	s := &placeSearch{
		index: x, query: q, code: x.corpus(filekind.Code), matches: matches, candidates: make([][]*candidate, len(matches)),
		using: make([]float32, terms), namesakes: map[string]float32{}, copies: map[string]float32{},
	}
	clues, threshold := x.clues(q, s.code), x.newThreshold(q, s.code, matches)
	for i, m := range lists.First(matches, n) {
		e := x.evidence(m, clues, s.code)
		isInTitle := s.isFileInTitle(m.file)
		isStrong := threshold.isCertain(e) || threshold.isLikely(e, m.score)
		places := x.source(matches[i].file).places
		matches[i].Places = make([]ranking.Place, len(places))
		for j := range places {
			matches[i].Places[j] = ranking.Place{Start: places[j].Start, End: places[j].End, Definition: places[j].Line}
			s.candidates[i] = append(s.candidates[i], &candidate{place: &places[j], features: &matches[i].Places[j].Features, inStrongFile: isStrong, inTitleFile: isInTitle})
		}
		s.all = append(s.all, s.candidates[i]...)
	}
	s.measureWords()
	s.measureNames()
	s.measureCalleesOfBest()
	s.measureMentions()
	s.measureQuotations()
	for _, c := range s.all {
		c.measureShape()
	}
	return s
}

// files returns the candidates in the form that package ranking takes.
func (s *placeSearch) files() []ranking.File {
	for i, candidates := range s.candidates {
		for j, c := range candidates {
			if s.mayBeShown(c) {
				s.matches[i].Places[j].Evidence = s.reasonFor(c).evidence
			}
		}
	}
	return lists.Map(s.matches, func(m match) ranking.File { return m.File })
}

// placeDampings are to places what [dampings] are to files.
var placeDampings = [ranking.PlaceSignals]float32{
	ranking.PlaceSpans: 2, ranking.PlacePairs: 5, ranking.PlaceNames: 5, ranking.UsesProseNames: 3, ranking.NameHasWords: 2,
}

func (s *placeSearch) measureWords() {
	var words float32
	counts := make([]uint8, len(s.using))
	for _, c := range s.all {
		words += float32(c.words)
		for id := range c.terms(counts) {
			s.using[id]++
		}
	}
	// A term counts by how rare it is in the tree, and also among the candidates: a word
	// that is in every function of the best file does not tell them apart.
	idfs, places := make([]float32, len(s.using)), corpus{size: float32(len(s.all))}
	for _, t := range s.query.terms {
		idfs[t.id] = float32(math.Sqrt(float64(s.code.idf(s.index.frequency(t.id, s.code).using) * places.idf(s.using[t.id]))))
	}
	var best [ranking.PlaceSignals]float32
	for _, c := range s.all {
		s.addTerms(c, idfs, counts, float32(c.words)*places.size/max(1, words))
		for signal := range best {
			best[signal] = max(best[signal], c.features[signal])
		}
	}
	for _, c := range s.all {
		for signal := range best {
			c.features[signal] /= max(0.1, best[signal]+placeDampings[signal])
		}
	}
}

func (s *placeSearch) addTerms(c *candidate, idfs []float32, counts []uint8, length float32) {
	f := c.features
	for id, count := range c.terms(counts) {
		t, bm25 := s.query.use(id), idfs[id]*saturate(count, length, 1.2, 0.5)
		f[ranking.PlaceSpans] += ranking.Flag(t.inCodeSpan) * bm25
		switch s.index.vocabulary.terms[id].kind {
		case wordTerm:
			f[ranking.PlaceWords] += t.weight() * bm25
			f[ranking.PlaceProse] += ranking.Flag(t.inProse) * t.weight() * bm25
			f[ranking.PlaceTitle] += ranking.Flag(t.inTitle) * bm25
		case nameTerm:
			f[ranking.PlaceNames] += t.weight() * bm25 * (1 + ranking.Flag(t.inTitle && t.looksLikeCode))
		case pairTerm:
			f[ranking.PlacePairs] += t.weight() * bm25
		}
	}
	for _, u := range c.inCode {
		t, bm25 := s.query.use(u.term), idfs[u.term]*saturate(u.usage.count, length, 1.2, 0.5)
		switch s.index.vocabulary.terms[u.term].kind {
		case wordTerm:
			f[ranking.CodeHasTitle] += ranking.Flag(t.inTitle) * bm25
			f[ranking.CodeHasWords] += t.weight() * bm25
		case nameTerm:
			f[ranking.UsesProseNames] += ranking.Flag(t.inProse && t.looksLikeCode) * t.weight() * bm25
		}
	}
	for _, id := range c.nameWords {
		t, share := s.query.use(id), idfs[id]/float32(math.Sqrt(float64(len(c.nameWords))))
		f[ranking.NameHasWords] += t.weight() * share
	}
}

func (c *candidate) measureShape() {
	f := c.features
	f[ranking.CodeLines], f[ranking.PlaceBranches] = logOf(1+c.codeLines), logOf(1+c.branches)
	f[ranking.IsFunction], f[ranking.IsOutside] = ranking.Flag(c.Kind == symbols.Function), ranking.Flag(c.Name == "")
	f[ranking.IsConstructor] = ranking.Flag(c.isConstructor())
}
