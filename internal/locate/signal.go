package locate

import (
	"math/bits"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/locate/ranking"
)

// signals are the features of a file that depend on the query, before they are scaled.
type signals [ranking.Signals]float32

// A feature is its signal ÷ (the best file's signal + a damping). The damping keeps a weak
// signal small even in the best file.
var dampings = signals{ranking.SharesSpans: 2, ranking.SharesPairs: 5, ranking.UsesNames: 5, ranking.DefinesNames: 5, ranking.NameMatches: 1,
	ranking.DefinesProseName: 3, ranking.WholeNameInBody: 2, ranking.FolderInTitle: 3,
	ranking.FolderMatches: 5}

// measure returns every file's signals. The next call overwrites them.
func (x *Index) measure(q *query, in *corpus) []signals {
	if x.signals == nil {
		x.signals = make([]signals, len(x.files))
	}
	clear(x.signals)
	for _, t := range q.terms {
		x.measureTerm(t, in)
	}
	x.measureMentions(q)
	if q == x.request {
		x.measurePassages(in)
	}
	return x.signals
}

func (x *Index) measureTerm(t queryTerm, in *corpus) {
	files := x.frequency(t.id, in)
	idf := frequency{using: in.idf(files.using), defining: in.idf(files.defining), inFolder: in.idf(files.inFolder)}
	for _, p := range x.postings[t.id] {
		s, stats := &x.signals[p.file], &x.stats[p.file]
		length := float32(stats.words) / in.averageWords
		switch x.vocabulary.terms[t.id].kind {
		case wordTerm:
			s.addWord(t, p.usage, idf, length, stats.nameWords)
		case nameTerm:
			s.addName(t, p.usage, idf, length)
		case pairTerm:
			s[ranking.SharesPairs] += t.weight() * idf.using * saturate(p.usage.count, length, 1.2, 0.5)
		}
	}
}

func (s *signals) addWord(t queryTerm, u usage, idf frequency, length float32, nameWords int) {
	bm25 := idf.using * saturate(u.count, length, 3, 0.75)
	s[ranking.SharesWords] += t.weight() * bm25
	s[ranking.SharesProse] += ranking.Flag(t.inProse) * t.weight() * bm25
	if t.inCodeSpan {
		s[ranking.SharesSpans] += bm25
	}
	if t.inTitle {
		s[ranking.CoversTitle] += idf.using
		s[ranking.FolderInTitle] += ranking.Flag(u.inFolder) * idf.inFolder
		s[ranking.SharesTitle] += bm25
		s[ranking.DefinesTitle] += idf.defining * saturate(u.defined, length, 1, 0.5)
	}
	if u.inName {
		s[ranking.NameMatches] += t.weight() * idf.using / float32(max(1, nameWords))
	}
	if u.inFolder {
		s[ranking.FolderMatches] += t.weight() * idf.inFolder
	}
}

func (s *signals) addName(t queryTerm, u usage, idf frequency, length float32) {
	weight, bm25 := t.weight(), idf.using*saturate(u.count, length, 1.2, 0.5)
	if t.inTitle && t.looksLikeCode {
		weight *= 2
	}
	s[ranking.UsesNames] += weight * bm25
	if t.inCodeSpan {
		s[ranking.SharesSpans] += bm25
	}
	if u.inName {
		s[ranking.WholeNameInBody] += ranking.Flag(!t.inTitle) * t.weight() * idf.using
	}
	if u.defined > 0 && t.looksLikeCode {
		s[ranking.DefinesProseName] += ranking.Flag(t.inProse) * t.weight() * idf.defining
	}
	if u.defined > 0 || u.inName && t.looksLikeCode {
		s[ranking.DefinesNames] += weight * idf.defining
	}
}

func (x *Index) measureMentions(q *query) {
	depth := float32(0)
	for _, m := range q.mentions {
		for _, file := range m.files {
			s, share := &x.signals[file], 1/float32(len(m.files))
			switch {
			case m.isPassing && !m.isFrame:
				s[ranking.IsMentioned] = max(s[ranking.IsMentioned], share)
			case !m.isFrame:
				s[ranking.IsNamed] = max(s[ranking.IsNamed], share)
			case s[ranking.IsFrame] == 0 && x.kind(file) == filekind.Code:
				depth, s[ranking.IsInTrace] = depth+share, share
				s[ranking.IsFrame] = share / max(1, depth)
			}
		}
	}
}

func (x *Index) measurePassages(in *corpus) {
	idfs := lists.Map(x.titleWords, func(id termID) float32 { return in.idf(x.frequency(id, in).using) })
	for i := range x.stats {
		for _, set := range x.stats[i].passages {
			var sum float32
			for ; set != 0; set &= set - 1 {
				sum += idfs[bits.TrailingZeros32(set)]
			}
			x.signals[i][ranking.HasPassage] = max(x.signals[i][ranking.HasPassage], sum)
		}
	}
}
