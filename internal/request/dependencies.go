package request

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// A resolver finds the asks that a phrase such as "#12", "step 2" or "the schema change"
// refers to. Its methods take the index of the ask that has the phrase as self, or -1.
type resolver struct {
	reader sentence.Reader
	asks   []Ask
	index  terms.Index
	// byLabel finds asks by their id, their number, their name or an issue that they link.
	byLabel map[string][]int
}

// maxCandidates limits the asks that one label or phrase can stand for.
const maxCandidates = 50

// findDependencies returns the dependencies that the author wrote out.
func findDependencies(reader sentence.Reader, asks []Ask, orderSentences []string) []Dependency {
	x := &resolver{reader: reader, asks: asks, byLabel: map[string][]int{}}
	for i := range asks {
		x.add(i)
	}
	var all []Dependency
	for i, ask := range asks {
		for _, text := range append([]string{ask.Clause.Text}, ask.Details...) {
			all = append(all, x.statedInAsk(i, text)...)
		}
		later := lists.First(asks[i:], maxCandidates)
		if at := slices.IndexFunc(later, func(a Ask) bool { return a.Quote == ask.neededBy }); at > 0 {
			all = append(all, Dependency{Ask: i + at, WaitsFor: i})
		}
	}
	for _, text := range orderSentences {
		all = append(all, x.statedInSentence(shorten.Prefix(text, sentence.MaxBytes))...)
	}
	return all
}

// add indexes an ask, without the words by which it refers to other asks.
func (x *resolver) add(i int) {
	own := shorten.Prefix(x.asks[i].Clause.Text, sentence.MaxBytes)
	for _, hit := range x.orderWords(own) {
		start, end := x.object(x.asks[i].Clause.Text, hit)
		own = own[:start] + strings.Repeat(" ", end-start) + own[end:]
	}
	x.index.Add(i, x.reader.Terms(own))
	for _, label := range append(issueNumbers(own), strings.ToLower(x.asks[i].label), nameOf(own)) {
		if label != "" && len(x.byLabel[label]) < maxCandidates {
			x.byLabel[label] = append(x.byLabel[label], i)
		}
	}
}

// maxOrderWords limits the words such as "after" and "before" that are read in one line.
const maxOrderWords = 4

func (x *resolver) orderWords(text string) lexicon.Hits {
	hits := x.reader.Cues(text).Of(lexicon.Order)
	return lists.First(hits, maxOrderWords)
}

// object returns where the words stand that an "after" or "before" refers to.
func (x *resolver) object(text string, hit lexicon.Hit) (start, end int) {
	masked := language.Mask(shorten.Prefix(text, sentence.MaxBytes))
	if hit.Name() == "post" { // In Japanese, the object comes first.
		for _, stop := range []string{"(", "、", "。", "は"} {
			if at := strings.LastIndex(masked[:hit.Start], stop); at >= 0 {
				start = max(start, at+len(stop))
			}
		}
		return start, hit.Start
	}
	rest := masked[hit.End:]
	if at := strings.IndexAny(rest, ")];。"); at >= 0 {
		rest = rest[:at]
	}
	if strings.HasSuffix(masked[:hit.End], ":") || strings.HasSuffix(masked[:hit.End], "=") {
		return hit.End, hit.End + len(rest) // "Depends: A, B" is a list
	}
	// A comma ends an opening clause, but not "after 1, 2 and 3".
	for at := range len(rest) - 2 {
		if rest[at] == '.' && rest[at+1] == ' ' || rest[at] == ',' && !strings.ContainsAny(rest[at:min(len(rest), at+7)], "0123456789") {
			return hit.End, hit.End + at
		}
	}
	return hit.End, hit.End + len(rest)
}

// statedInAsk reads what an ask says about itself, such as "(after 2)".
func (x *resolver) statedInAsk(self int, text string) []Dependency {
	var found []Dependency
	for _, hit := range x.orderWords(text) {
		start, end := x.object(text, hit)
		for _, other := range x.resolve(text[start:end], self, hit) {
			found = append(found, dependencyOf(hit, self, other))
		}
	}
	return found
}

// statedInSentence reads a sentence that orders two asks, such as "The API has to land
// before the UI".
func (x *resolver) statedInSentence(text string) []Dependency {
	hit, _ := x.reader.Cues(text).First(lexicon.Order)
	start, end := x.object(text, hit)
	subject := text[:min(start, hit.Start)]
	if len(x.reader.Terms(subject)) == 0 && !strings.ContainsAny(subject, "0123456789") {
		subject = text[max(end, hit.End):]
	}
	var found []Dependency
	for _, self := range x.resolve(subject, -1, hit) {
		for _, other := range x.resolve(text[start:end], self, hit) {
			found = append(found, dependencyOf(hit, self, other))
		}
	}
	return found
}

func dependencyOf(hit lexicon.Hit, self, other int) Dependency {
	if hit.Cue.In(lexicon.Before) {
		self, other = other, self
	}
	return Dependency{Ask: self, WaitsFor: other}
}

// resolve returns the asks that a phrase names, other than self. The hit is the
// "after" or "before" that it goes with.
func (x *resolver) resolve(phrase string, self int, hit lexicon.Hit) []int {
	if named := x.byLabel[nameOf(phrase)]; len(named) == 1 && named[0] != self {
		return named
	}
	if found := x.findByLabel(phrase, self); len(found) > 0 {
		return found
	}
	var found []int
	for part := range strings.SplitSeq(strings.NewReplacer("と", " and ", ", ", " and ").Replace(phrase), " and ") {
		if hit.Name() != "numbered" {
			found = append(found, x.findByWords(part, self, hit.Cue.In(lexicon.Before))...)
		}
	}
	if len(found) > 0 || hit.Name() == "numbered" || len(x.reader.Terms(phrase)) > 1 {
		return found
	}
	// "After the design" names tasks by their mode, and "after the above" by their place.
	hits := x.reader.Cues(phrase)
	everything := self >= 0 && hits.Has(lexicon.Everything)
	activity := modechoice.Builtin(x.reader, strings.TrimSpace(phrase))
	if hits.Has(lexicon.Coding) {
		activity = mode.Code
	} else if activity == mode.Code {
		activity = ""
	}
	for i := max(self-maxCandidates, 0); i < min(len(x.asks), self+1+maxCandidates); i++ {
		if i != self && (everything && hit.Cue.In(lexicon.Before) == (i > self) || x.asks[i].Activity == activity) {
			found = append(found, i)
		}
	}
	return found
}

// findByWords finds asks by their words. Of the best matches it prefers those after
// self if later is set, and otherwise those before it.
func (x *resolver) findByWords(phrase string, self int, later bool) []int {
	matches := slices.DeleteFunc(x.index.Matches(x.reader.Terms(phrase)), func(m terms.Match) bool {
		return m.ID == self || m.OfText < 0.499 && m.OfLine < 0.6
	})
	var found []int
	for _, m := range matches {
		if self >= 0 && m.ID > self == later && m.OfText >= matches[0].OfText {
			found = append(found, m.ID)
		}
	}
	if len(found) == 0 && len(matches) > 0 {
		return []int{matches[0].ID}
	}
	return found
}

// nameOf is what a line is called when another quotes it: "task a" for "Task A: …".
func nameOf(text string) string {
	if end := strings.IndexAny(text, "(:"); end >= 0 {
		text = text[:end]
	}
	return strings.ToLower(strings.Trim(text, " .\"「」"))
}

// findByLabel finds asks by number: their own, or that of the issue that they link.
func (x *resolver) findByLabel(phrase string, self int) []int {
	var found []int
	japanese := language.HasJapanese(phrase)
	hasUnit := japanese && x.reader.Cues(phrase).Has(lexicon.Unit)
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(phrase)), func(r rune) bool { return r > '~' || strings.ContainsRune(" ,()&", r) })
	for i, word := range words {
		word = strings.TrimRight(word, ".:")
		candidates := x.byLabel["#"+word]
		for _, number := range issueNumbers(word) {
			candidates = x.byLabel[number]
		}
		if i > 0 && len(candidates) == 0 {
			candidates = x.byLabel[words[i-1]+" "+word]
		}
		if len(candidates) == 0 && !hasUnit && (japanese || !x.isQuantity(words[i+1:])) {
			candidates = x.byLabel[strings.TrimPrefix(word, "#")]
		}
		// Several lists may each have an item 2, and an ask's own list is the one meant.
		at := slices.IndexFunc(candidates, func(c int) bool { return self >= 0 && x.asks[c].List == x.asks[self].List })
		if len(candidates) > 0 && candidates[max(at, 0)] != self {
			found = append(found, candidates[max(at, 0)])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// isQuantity reports whether the number before the rest counts something, as in
// "after 3 attempts".
func (x *resolver) isQuantity(rest []string) bool {
	if len(rest) == 0 || strings.ContainsAny(rest[0], "0123456789") {
		return false
	}
	return !x.reader.Has(rest[0], lexicon.Boundary, lexicon.Finite, lexicon.Generic)
}

var issueNumber = regexp.MustCompile(`(?:#|/issues/|/pull/)(\d+)`)

// issueNumbers returns the issues that a text links, each as "#12".
func issueNumbers(text string) []string {
	return lists.Map(issueNumber.FindAllStringSubmatch(text, -1), func(m []string) string { return "#" + m[1] })
}
