package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// An edge says that a task waits for another. Both are indexes of groups.
type edge struct{ task, other int }

// A resolver finds the asks that a phrase such as "#12", "step 2" or "the
// schema change" refers to.
type resolver struct {
	reader sentence.Reader
	jobs   []*job
	// owner gives the group of each job.
	owner []int
	index *request.Index
	// labels maps an ask's id, its number, its name and the issue that it links to the ask.
	labels map[string][]int
}

// statedOrder returns the dependencies that the author spelled out.
func (r *reading) statedOrder(groups []group) []edge {
	x := &resolver{reader: r.Reader, index: request.NewIndex(r.Reader), labels: map[string][]int{}}
	for i, gr := range groups {
		for k := range gr.jobs {
			if gr.jobs[k].stage == 0 {
				x.add(&gr.jobs[k], i)
			}
		}
	}
	var edges []edge
	for i, j := range x.jobs {
		for _, text := range append([]string{j.ask.Text}, j.ask.Details...) {
			edges = append(edges, x.about(i, text)...)
		}
		for next := i + 1; j.ask.Serves != "" && next < min(len(x.jobs), i+maxCandidates); next++ {
			if x.jobs[next].ask.Quote == j.ask.Serves {
				edges = append(edges, edge{x.owner[next], x.owner[i]})
			}
		}
	}
	for _, text := range r.Orderings {
		edges = append(edges, x.between(shorten.Prefix(text, sentence.MaxBytes))...)
	}
	// Prose may order the items of a list: "Drain it first. After that, delete it."
	for _, pair := range r.Sequels[:min(len(r.Sequels), maxCandidates)] {
		for _, first := range x.described(pair[0], -1, false) {
			for _, second := range x.described(pair[1], first, true) {
				if x.jobs[first].ask.Source >= request.Listed && x.jobs[second].ask.Source >= request.Listed {
					edges = append(edges, edge{x.owner[second], x.owner[first]})
				}
			}
		}
	}
	return slices.DeleteFunc(edges, func(e edge) bool { return e.task == e.other })
}

// maxCandidates bounds the asks that one label or phrase can stand for.
const maxCandidates = 50

func (x *resolver) add(j *job, owner int) {
	id := len(x.jobs)
	x.jobs, x.owner = append(x.jobs, j), append(x.owner, owner)
	own := shorten.Prefix(j.ask.Text, sentence.MaxBytes)
	for _, hit := range x.orderWords(own) {
		start, end := x.object(j.ask.Text, hit)
		own = own[:start] + strings.Repeat(" ", end-start) + own[end:]
	}
	x.index.Add(id, own)
	for _, label := range append(issueNumbers(own), strings.ToLower(j.ask.Label), nameOf(own)) {
		if label != "" && len(x.labels[label]) < maxCandidates {
			x.labels[label] = append(x.labels[label], id)
		}
	}
}

// maxOrderWords is more "after"s and "before"s than one line sensibly has.
const maxOrderWords = 4

func (x *resolver) orderWords(text string) lexicon.Hits {
	hits := x.reader.Cues(text).Of(lexicon.Order)
	for i, hit := range hits {
		if hit.Start > 0 && text[hit.Start-1] == '(' && hit.Name() == "numbered" { // "(needs the schema)" is sure enough
			hits[i].Cue = hit.Cue[:len(hit.Cue)-len(".numbered")]
		}
	}
	return hits[:min(len(hits), maxOrderWords)]
}

// object returns where the words stand that an "after" or "before" refers to.
func (x *resolver) object(text string, hit lexicon.Hit) (start, end int) {
	masked := sentence.Mask(shorten.Prefix(text, sentence.MaxBytes))
	if hit.Name() == "post" {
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

// about reads what an ask says of its own place in the order.
func (x *resolver) about(self int, text string) []edge {
	var edges []edge
	for _, hit := range x.orderWords(text) {
		start, end := x.object(text, hit)
		for _, other := range x.resolve(text[start:end], self, hit) {
			edges = append(edges, x.edge(hit, self, other))
		}
	}
	return edges
}

// between reads a sentence that orders two asks, such as "The API has to land
// before the UI".
func (x *resolver) between(text string) []edge {
	hit, _ := x.reader.Cues(text).First(lexicon.Order)
	start, end := x.object(text, hit)
	subject := text[:min(start, hit.Start)]
	if len(x.reader.Terms(subject)) == 0 && !strings.ContainsAny(subject, "0123456789") {
		subject = text[max(end, hit.End):]
	}
	var edges []edge
	for _, self := range x.resolve(subject, -1, hit) {
		for _, other := range x.resolve(text[start:end], self, hit) {
			edges = append(edges, x.edge(hit, self, other))
		}
	}
	return edges
}

func (x *resolver) edge(hit lexicon.Hit, self, other int) edge {
	if hit.Cue.In(lexicon.Before) {
		self, other = other, self
	}
	return edge{x.owner[self], x.owner[other]}
}

// resolve returns the asks that a phrase names, other than self. The hit is the
// "after" or "before" that it goes with.
func (x *resolver) resolve(phrase string, self int, hit lexicon.Hit) []int {
	if named := x.labels[nameOf(phrase)]; len(named) == 1 && named[0] != self {
		return named
	}
	if found := x.labelled(phrase, self); len(found) > 0 {
		return found
	}
	var found []int
	for part := range strings.SplitSeq(strings.NewReplacer("と", " and ", ", ", " and ").Replace(phrase), " and ") {
		if hit.Name() != "numbered" {
			found = append(found, x.described(part, self, hit.Cue.In(lexicon.Before))...)
		}
	}
	if len(found) > 0 || hit.Name() == "numbered" || len(x.reader.Terms(phrase)) > 1 {
		return found
	}
	// "After the design" names tasks by their sort, and "after the above" by their place.
	hits := x.reader.Cues(phrase)
	everything := self >= 0 && hits.Has(lexicon.EverythingYet)
	sort := builtinMode(x.reader, strings.TrimSpace(phrase))
	if hits.Has(lexicon.Building) {
		sort = mode.Code
	} else if sort == mode.Code {
		sort = ""
	}
	for i := max(self-maxCandidates, 0); i < min(len(x.jobs), self+1+maxCandidates); i++ {
		if i != self && (everything && hit.Cue.In(lexicon.Before) == (i > self) || x.jobs[i].sort == sort) {
			found = append(found, i)
		}
	}
	return found
}

// described finds asks by their words. Of those that fit equally well it takes
// the ones on the side of self where they are expected, and else the best.
func (x *resolver) described(phrase string, self int, later bool) []int {
	matches := slices.DeleteFunc(x.index.Matches(phrase), func(m request.Match) bool {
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

// labelled finds asks by number: their own, or that of the issue that they link.
func (x *resolver) labelled(phrase string, self int) []int {
	var found []int
	japanese := sentence.IsJapanese(phrase)
	counts := japanese && x.reader.Cues(phrase).Has(lexicon.Unit)
	words := strings.FieldsFunc(strings.ToLower(sentence.Circled(phrase)), func(r rune) bool { return r > '~' || strings.ContainsRune(" ,()&", r) })
	for i, word := range words {
		word = strings.TrimRight(word, ".:")
		candidates := x.labels["#"+word]
		for _, number := range issueNumbers(word) {
			candidates = x.labels[number]
		}
		if i > 0 && len(candidates) == 0 {
			candidates = x.labels[words[i-1]+" "+word]
		}
		if len(candidates) == 0 && !counts && (japanese || !x.isQuantity(words[i+1:])) {
			candidates = x.labels[strings.TrimPrefix(word, "#")]
		}
		// Several lists may each have an item 2, and an ask's own list is the one meant.
		at := slices.IndexFunc(candidates, func(c int) bool { return self >= 0 && x.jobs[c].ask.List == x.jobs[self].ask.List })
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
	hits := x.reader.Scan(rest[0])
	return !hits.Has(lexicon.Boundary) && !hits.Has(lexicon.Finite) && !hits.Has(lexicon.Generic)
}

// issueNumbers returns the issues that a text links, each as "#12".
func issueNumbers(text string) []string {
	var numbers []string
	for _, mark := range []string{"#", "/issues/", "/pull/"} {
		for _, after := range strings.Split(text, mark)[1:] {
			if digits := after[:len(after)-len(strings.TrimLeft(after, "0123456789"))]; digits != "" {
				numbers = append(numbers, "#"+digits)
			}
		}
	}
	return numbers
}
