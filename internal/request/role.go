package request

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
)

// Role is the part that a section plays in a request. The lexicon lists the
// headings of each. A section that plays no known part has the role "".
type Role string

// The roles.
const (
	Tasks         Role = "tasks"
	Remaining     Role = "remaining"
	Done          Role = "done"
	Proposal      Role = "proposal"
	Goal          Role = "goal"
	Changes       Role = "changes"
	Summary       Role = "summary"
	Criteria      Role = "criteria"
	Expected      Role = "expected"
	Verification  Role = "verification"
	Repro         Role = "repro"
	Steps         Role = "steps"
	Problem       Role = "problem"
	Background    Role = "background"
	Benefits      Role = "benefits"
	Alternatives  Role = "alternatives"
	Excluded      Role = "excluded"
	Constraints   Role = "constraints"
	Questions     Role = "questions"
	Environment   Role = "environment"
	Log           Role = "log"
	Notes         Role = "notes"
	Design        Role = "design"
	Prerequisites Role = "prerequisites"
	References    Role = "references"
	Checklist     Role = "checklist"
	Type          Role = "type"
	Form          Role = "form"
)

func (r Role) is(roles ...Role) bool { return slices.Contains(roles, r) }

// holdsWork reports whether a list in such a section is work, whatever its words.
func (r Role) holdsWork() bool { return r.is(Tasks, Remaining, Done, Proposal, Changes) }

// within returns the role of a section, given its own and its parent's.
func within(parent, own Role) Role {
	switch {
	case own == "", parent.is(Excluded, Alternatives) && !own.is(Criteria, Tasks),
		parent == Criteria && !own.is(Excluded, Notes, References, Tasks),
		// "Logs" and "Testing" under "Tasks" are areas of the work.
		parent.is(Tasks, Remaining, Changes) && own.is(Environment, Verification, Design, Prerequisites, Summary, Proposal, Steps, Checklist),
		parent.is(Repro, Verification) && own.is(Steps, Summary):
		return parent
	}
	return own
}

// roleOf gives a heading's role. "Add a version flag" has none: it is an ask
// that happens to hold the word "version".
func (d *Document) roleOf(heading string) Role {
	heading = withoutNumber(heading)
	name, _, _ := strings.Cut(heading, "(")
	name, _, _ = strings.Cut(name, " / ")
	hit, ok := d.Reader.Cues(name).Longest(lexicon.Role)
	if !ok {
		hit, ok = d.Reader.Cues(heading).Longest(lexicon.Role)
	}
	if _, phase := d.phaseOf(heading); !ok || phase {
		return ""
	}
	if _, value, _ := strings.Cut(heading, ":"); Role(hit.Name()) == Form && strings.ContainsAny(value, "0123456789") {
		return "" // "Deadline: 5 May" holds its own answer, and says nothing of what follows
	}
	if c := d.Reader.Read(name); hit.Len()*5 < len(name)*3 && c.Stance == sentence.Request && c.Bare && !strings.HasPrefix(c.Title, "provide") {
		return ""
	}
	return Role(hit.Name())
}

// withoutNumber drops the "2." or "3.1" that numbers a heading.
func withoutNumber(heading string) string {
	rest := strings.TrimLeft(heading, "(0123456789.)①②③④⑤⑥⑦⑧⑨⑩")
	number := heading[:len(heading)-len(rest)]
	if rest == "" || len(number) > 6 || strings.Trim(number, "(.") == "" || strings.Trim(number, "0123456789") == "" {
		return heading
	}
	return strings.TrimLeft(rest, " :")
}

// phaseOf reads "Phase 2: Storage", and returns what follows the number.
func (d *Document) phaseOf(text string) (rest string, ok bool) {
	hit, ok := d.Reader.Cues(text[:min(len(text), maxLabel)]).First(lexicon.Phase)
	after := strings.TrimLeft(text[hit.End:], " #")
	rest = strings.TrimLeft(after, "0123456789.一二三四五")
	if len(after) > 0 && 'A' <= after[0] && after[0] <= 'F' && (len(after) == 1 || after[1] == ':' || after[1] == ' ') {
		rest = after[1:]
	}
	if !ok || rest == after || len(after)-len(rest) > 3 || strings.Contains(text[:len(text)-len(after)], "#") {
		return "", false
	}
	if len(rest) > 1 && rest[1] == ':' {
		rest = rest[1:] // "Phase 2A:"
	}
	return strings.TrimLeft(strings.TrimPrefix(rest, "段階"), " :.-–—)"), true
}
