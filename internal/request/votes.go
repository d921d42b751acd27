package request

import (
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/modechoice"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
)

func (d *document) voteOnTitle(votes map[plan.Kind]float64) {
	subject := d.subject
	// "wallet: add a flag" starts with the area that it is about.
	if area, rest, ok := strings.Cut(subject, ": "); ok && !strings.ContainsAny(area, " `\"") && d.reader.Read(rest).Imperative {
		subject = rest
	}
	clause := d.reader.Read(subject)
	if clause.Imperative {
		subject = clause.Title
	}
	byKind := map[plan.Kind]float64{}
	hits := d.reader.Cues(subject).Of(lexicon.TitleWord)
	if len(hits) == 0 { // The title may be a quoted error.
		hits = d.reader.Scan(subject).Of(lexicon.Fault)
	}
	for _, hit := range hits {
		// The strongest phrase counts in full, and each other one a little.
		kind, weight := plan.Kind(hit.Name()), weightOf(hit, 2)
		byKind[kind] = max(byKind[kind], weight) + min(byKind[kind], weight)/3
	}
	if clause.IsAsk() && clause.Imperative && !d.asksForFix(subject) {
		byKind[plan.Feature]++
		byKind[plan.Bug] /= 3 // "Retry when the upload fails"
	}
	if clause.Stance == sentence.Statement && !clause.Imperative && d.reader.HasPredicate(subject) {
		byKind[plan.Bug]++ // a title that tells what happens is a report
	}
	if clause.Imperative && modechoice.Builtin(d.reader, subject) != mode.Docs {
		byKind[plan.Docs] /= 3 // "Add a button that opens the guide"
	}
	for kind, weight := range byKind {
		votes[kind] += weight
	}
}

// kindsInHeadings notices which template the author picked: "Describe the feature".
func (d *document) kindsInHeadings() map[plan.Kind]bool {
	named := map[plan.Kind]bool{}
	for _, s := range d.root.all() {
		if s.heading == nil || len(s.nodes) == 0 || s.role.is(Type, Form) {
			continue
		}
		if hit, ok := d.reader.Cues(s.heading.Text).First(lexicon.Template); ok {
			named[plan.Kind(hit.Name())] = true
		}
	}
	return named
}

// maxVotingBytes is how much of the prose votes. A request shows its kind early.
const maxVotingBytes = 4000

func (d *document) voteOnBody(votes map[plan.Kind]float64) {
	byKind, seen, read := map[plan.Kind]float64{}, map[string]bool{}, 0
	for _, line := range d.prose() {
		if read += len(line); read > maxVotingBytes && len(seen) > 0 {
			break
		}
		for _, hit := range d.reader.Cues(line).Of(lexicon.BodyWord) {
			if phrase := strings.ToLower(line[hit.Start:hit.End]); !seen[phrase] {
				seen[phrase] = true
				byKind[plan.Kind(hit.Name())] += weightOf(hit, 1)
			}
		}
		if hasQuestionMark(line) && !seen["?"] {
			seen["?"] = true
			byKind[plan.Question]++
		}
	}
	for kind, weight := range byKind {
		votes[kind] += min(weight*0.6, 4)
	}
	for _, sign := range []struct {
		role   Role
		kind   plan.Kind
		weight float64
	}{
		{Repro, plan.Bug, 2}, {Expected, plan.Bug, 1}, {Environment, plan.Bug, 0.5},
		{Alternatives, plan.Feature, 1}, {Benefits, plan.Feature, 1},
		{Criteria, plan.Feature, 1}, {Tasks, plan.Feature, 1},
	} {
		if d.hasRole[sign.role] {
			votes[sign.kind] += sign.weight
		}
	}
	if d.hasRole[Proposal] && !d.reader.Has(d.subject, lexicon.Fault) { // A report may propose a fix.
		votes[plan.Feature]++
	}
	// Greetings and doubts count for more when the author does ask something.
	if seen["?"] {
		votes[plan.Question] += min((byKind[plan.Question]-1)*0.5, 3)
	}
	// An author who lists work is not only asking a question.
	hasBoxes := outline.HasBoxes(d.nodesOutside(Form, Type, Checklist, Prerequisites, Questions, Environment))
	if hasBoxes || d.hasRole[Tasks] || d.hasRole[Criteria] {
		votes[plan.Question] /= 4
	}
}

// hasQuestionMark tells a question mark from the one in "/export?from=".
func hasQuestionMark(line string) bool {
	masked := language.Mask(line) + " "
	return strings.Contains(masked, "? ") || strings.Contains(masked, "か?")
}

func weightOf(hit lexicon.Hit, usual float64) float64 {
	if weight, err := strconv.ParseFloat(hit.Value, 64); err == nil {
		return weight
	}
	return usual
}
