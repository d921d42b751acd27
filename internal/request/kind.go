package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

// kinds are in the order that breaks a tie. An issue labelled both "question"
// and "bug" is being asked about, and a fault in the docs is work on the docs.
var kinds = []plan.Kind{plan.Question, plan.Docs, plan.Bug, plan.Refactor, plan.Feature, plan.Chore}

// declaredWeight is the vote of a form's answer or a title's tag. The words can
// outvote it, since people pick the bug template for anything, and "ci:" names
// an area as often as a kind.
var declaredWeight = map[plan.Kind]float64{
	plan.Question: 12, plan.Docs: 12, plan.Refactor: 12, plan.Feature: 9, plan.Bug: 7, plan.Chore: 7,
}

// A verdict is a request's kind, and how well the evidence supports it.
type verdict struct {
	kind plan.Kind
	// isLikely is set if the kind is clearly ahead of the others, and isCertain if someone
	// declared it or the evidence leaves little doubt. A certain kind is also likely.
	isLikely, isCertain bool
}

// The lead in votes from which a kind is likely, and from which it is certain.
const likelyLead, certainLead = 1.5, 5

// maxDoubt is the most votes for a question that a certain bug may have. Many reports of a
// fault, even with a tag, turn out to be a user's mistake.
const maxDoubt = 2

// classify takes the kind from what people declared, and else from the text.
func (d *document) classify(in Input) verdict {
	if kind := cmp.Or(declared([]string{in.IssueType}), declared(in.Labels)); kind != "" {
		return verdict{kind: kind, isLikely: true, isCertain: true}
	}
	votes := map[plan.Kind]float64{plan.Feature: 0.5}
	answer, tag := declared([]string{d.typeAnswer}), declared(d.tags)
	if tag == plan.Chore && !in.PullRequest && d.reader.Has(d.subject, lexicon.Fault) {
		tag = "" // In "ci: the build fails", the tag is only an area.
	}
	votes[answer] += declaredWeight[answer]
	votes[tag] += declaredWeight[tag]
	d.voteOnTitle(votes)
	forms := d.kindsInHeadings()
	for kind := range forms {
		votes[kind] += 2.5
	}
	d.voteOnBody(votes)
	if in.PullRequest {
		votes[plan.Question] = 0
	}
	ranked := slices.SortedStableFunc(slices.Values(kinds), func(a, b plan.Kind) int { return cmp.Compare(votes[b], votes[a]) })
	best, lead := ranked[0], votes[ranked[0]]-votes[ranked[1]]
	isDeclared := best == answer || best == tag || forms[best]
	isCertain := isDeclared || lead >= certainLead && !in.PullRequest && slices.Contains([]plan.Kind{plan.Feature, plan.Question}, best)
	if best == plan.Bug {
		isCertain = votes[plan.Question] <= maxDoubt && (isDeclared || d.showsFault(lead))
	}
	return verdict{kind: best, isLikely: isDeclared || isCertain || lead >= likelyLead, isCertain: isCertain}
}

// readAs returns the kind that the text is read as. A question and work on the docs are planned
// in modes that cannot change the code, so a guess at either counts only if the title bears it out.
func (d *document) readAs(v verdict) plan.Kind {
	title := d.reader.Read(d.subject)
	asksQuestion := title.Stance == sentence.Question || strings.HasSuffix(d.subject, "?")
	isDoubtful := v.kind == plan.Question && !asksQuestion || v.kind == plan.Docs && modechoice.Builtin(d.reader, title.Title) != mode.Docs
	switch {
	case v.isCertain || !isDoubtful:
		return v.kind
	case title.IsAsk():
		return plan.Feature
	}
	return plan.Bug // As in a question, the lists and sentences of a report are not work.
}

// showsFault reports whether the body has a stack trace, or clearly sets a fault against what was expected.
func (d *document) showsFault(lead float64) bool {
	hasTrace := slices.ContainsFunc(d.text.Lines, func(line Line) bool { return outline.IsStackFrame(line.Text) })
	hasContrast := d.hasRole[Expected] && d.reader.Has(d.subject, lexicon.Fault)
	return hasTrace && lead >= likelyLead || hasContrast && lead >= certainLead
}

// declared returns the kind that labels, a type or a title's tags name, if any.
func declared(names []string) plan.Kind {
	named := map[plan.Kind]bool{}
	for _, name := range names {
		// "area/build", "needs docs" and "not a bug" do not name the kind.
		scope, value, scoped := strings.Cut(strings.ReplaceAll(name, "/", ":"), ":")
		reader := sentence.ReaderFor(name)
		if (scoped || strings.Contains(scope, " ")) && reader.Scan(scope).Has(lexicon.OtherScope) {
			continue
		}
		hits := reader.Scan(strings.TrimSpace(cmp.Or(value, scope)))
		if !hits.Has(lexicon.Label) {
			hits = reader.Scan(scope)
		}
		if hit, ok := hits.Longest(lexicon.Label); ok {
			named[plan.Kind(hit.Name())] = true
		}
	}
	for _, kind := range kinds {
		if named[kind] {
			return kind
		}
	}
	return ""
}
