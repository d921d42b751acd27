package planner

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// kinds are in the order that settles a tie. An issue labelled both "question"
// and "bug" is being asked about, and a fault in the docs is work on the docs.
var kinds = []plan.Kind{plan.Question, plan.Docs, plan.Bug, plan.Refactor, plan.Feature, plan.Chore}

// declaredWeight is the vote of a form's answer or a title's tag. The words can
// outvote it, since people pick the bug template for anything, and "ci:" names
// an area as often as a kind.
var declaredWeight = map[plan.Kind]float64{
	plan.Question: 12, plan.Docs: 12, plan.Refactor: 12, plan.Feature: 9, plan.Bug: 7, plan.Chore: 7,
}

// classify takes the kind from what people declared, and else from the text.
func classify(doc *request.Document, req request.Input) plan.Kind {
	for _, names := range [][]string{{req.IssueType}, req.Labels} {
		if kind := declared(names); kind != "" {
			return kind
		}
	}
	votes := map[plan.Kind]float64{plan.Feature: 0.5}
	for _, names := range [][]string{{doc.Type}, doc.Tags} {
		kind := declared(names)
		votes[kind] += declaredWeight[kind]
		if kind == plan.Chore && !req.PullRequest && doc.Reader.Cues(doc.Subject).Has(lexicon.Fault) {
			votes[kind] = 0
		}
	}
	voteOnTitle(votes, doc)
	voteOnHeadings(votes, doc)
	voteOnBody(votes, doc)
	if req.PullRequest {
		votes[plan.Question] = 0
	}
	best := kinds[0]
	for _, kind := range kinds {
		if votes[kind] > votes[best] {
			best = kind
		}
	}
	return best
}

// declared returns the kind that labels, a type or a title's tags name, if any.
func declared(names []string) plan.Kind {
	named := map[plan.Kind]bool{}
	for _, name := range names {
		// "area/build", "needs docs" and "not a bug" do not name the kind.
		scope, value, scoped := strings.Cut(strings.ReplaceAll(name, "/", ":"), ":")
		words := readerFor(name)
		if (scoped || strings.Contains(scope, " ")) && words.Scan(scope).Has(lexicon.OtherScope) {
			continue
		}
		hits := words.Scan(strings.TrimSpace(cmp.Or(value, scope)))
		if !hits.Has(lexicon.Label) {
			hits = words.Scan(scope)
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

func readerFor(text string) sentence.Reader {
	if sentence.IsJapanese(text) {
		return sentence.NewReader("ja")
	}
	return sentence.NewReader("en")
}

func voteOnTitle(votes map[plan.Kind]float64, doc *request.Document) {
	subject := doc.Subject
	// "wallet: add a flag" starts with the area that it is about.
	if area, rest, ok := strings.Cut(subject, ": "); ok && !strings.Contains(area, " ") && doc.Reader.Read(rest).Imperative {
		subject = rest
	}
	clause := doc.Reader.Read(subject)
	if clause.Imperative {
		subject = clause.Title
	}
	byKind := map[plan.Kind]float64{}
	for _, hit := range doc.Reader.Cues(subject).Of(lexicon.Headline) {
		// The strongest phrase counts in full, and each other one a little.
		kind, weight := plan.Kind(hit.Name()), weightOf(hit, 2)
		byKind[kind] = max(byKind[kind], weight) + min(byKind[kind], weight)/3
	}
	if clause.Asks() && clause.Imperative && !doc.Reader.Cues(subject).Has(lexicon.Repair) && builtinMode(doc.Reader, subject) != mode.Debug {
		byKind[plan.Feature]++
		byKind[plan.Bug] /= 3 // "Retry when the upload fails"
	}
	if clause.Stance == sentence.Statement && !clause.Imperative && (doc.Reader.Cues(subject).Has(lexicon.Finite) || doc.Reader.HasInflectedVerb(subject)) {
		byKind[plan.Bug]++ // a title that tells what happens is a report
	}
	if clause.Imperative && builtinMode(doc.Reader, subject) != mode.Docs {
		byKind[plan.Docs] /= 3 // "Add a button that opens the guide"
	}
	for kind, weight := range byKind {
		votes[kind] += weight
	}
}

// voteOnHeadings notices which template the author picked: "Describe the feature".
func voteOnHeadings(votes map[plan.Kind]float64, doc *request.Document) {
	named := map[plan.Kind]bool{}
	for _, heading := range doc.Headings() {
		if hit, ok := doc.Reader.Cues(heading).First(lexicon.Template); ok {
			named[plan.Kind(hit.Name())] = true
		}
	}
	for kind := range named {
		votes[kind] += 2.5
	}
}

// toneBytes is how much of the prose votes. A request shows its kind early.
const toneBytes = 4000

func voteOnBody(votes map[plan.Kind]float64, doc *request.Document) {
	tone, seen, read := map[plan.Kind]float64{}, map[string]bool{}, 0
	for _, line := range doc.Prose() {
		if read += len(line); read > toneBytes && len(seen) > 0 || read > 2*toneBytes {
			break
		}
		for _, hit := range doc.Reader.Cues(line).Of(lexicon.Tone) {
			if phrase := strings.ToLower(line[hit.Start:hit.End]); !seen[phrase] {
				seen[phrase] = true
				tone[plan.Kind(hit.Name())] += weightOf(hit, 1)
			}
		}
		if asksAnything(line) && !seen["?"] {
			seen["?"] = true
			tone[plan.Question]++
		}
	}
	for kind, weight := range tone {
		votes[kind] += min(weight*0.6, 4)
	}
	for _, sign := range []struct {
		role   request.Role
		kind   plan.Kind
		weight float64
	}{
		{request.Repro, plan.Bug, 2}, {request.Expected, plan.Bug, 1}, {request.Environment, plan.Bug, 0.5},
		{request.Proposal, plan.Feature, 1}, {request.Alternatives, plan.Feature, 1}, {request.Benefits, plan.Feature, 1},
		{request.Criteria, plan.Feature, 1}, {request.Tasks, plan.Feature, 1},
	} {
		if doc.Has(sign.role) {
			votes[sign.kind] += sign.weight
		}
	}
	// Greetings and doubts count for more when the author does ask something.
	if seen["?"] {
		votes[plan.Question] += min((tone[plan.Question]-1)*0.5, 3)
	}
	// Whoever lists work is not only asking.
	if doc.Has(request.Tasks) || doc.Has(request.Criteria) {
		votes[plan.Question] /= 3
	} else if doc.Boxes() > 2 {
		votes[plan.Question] /= 3
		votes[plan.Feature]++
	}
}

// asksAnything tells a question mark from the one in "/export?from=".
func asksAnything(line string) bool {
	masked := sentence.Mask(line) + " "
	return strings.Contains(masked, "? ") || strings.Contains(masked, "か?")
}

func weightOf(hit lexicon.Hit, usual float64) float64 {
	if weight, err := strconv.ParseFloat(hit.Value, 64); err == nil {
		return weight
	}
	return usual
}
