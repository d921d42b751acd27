package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// Role is the purpose of a section. The lexicon lists the headings of each role.
// A section with any other heading has the role "".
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

// isGeneral reports whether such a section can hold anything, as a body without headings can.
func (r Role) isGeneral() bool { return r.is("", Summary, Goal) }

// within returns the role that a section has under a parent. Some parents override their children.
func (r Role) within(parent Role) Role {
	switch {
	case r == "",
		parent.is(Excluded, Alternatives) && !r.is(Criteria, Tasks),     // "Proposal" under "Alternatives"
		parent == Criteria && !r.is(Excluded, Notes, References, Tasks), // "Testing" under "Acceptance criteria"
		parent.is(Repro, Verification) && r.is(Steps, Summary),          // "Steps" under "How to test"
		parent == Checklist && r == Verification,
		// "Testing" under "Tasks" is an area of the work.
		parent.is(Tasks, Remaining, Changes) && r.is(Environment, Verification, Design, Prerequisites, Summary, Proposal, Steps, Checklist, Form):
		return parent
	}
	return r
}

// roleOf returns the role of the heading's longest known phrase.
func (d *document) roleOf(heading string) Role {
	heading = withoutNumber(heading)
	name, _, _ := strings.Cut(heading, "(")
	name, _, _ = strings.Cut(name, " / ")
	hit, ok := d.reader.Cues(name).Longest(lexicon.Role)
	if !ok {
		hit, ok = d.reader.Cues(heading).Longest(lexicon.Role)
	}
	if _, isPhase := d.cutPhase(heading); !ok || isPhase {
		return ""
	}
	// "Add a version flag" is an ask that happens to have the word "version".
	clause := d.reader.Read(name)
	isAsk := clause.Stance == sentence.Request && clause.VerbOnly && hit.Len()*5 < len(name)*3
	if isAsk && !d.reader.Has(name, lexicon.Prompt) {
		return ""
	}
	return Role(hit.Name())
}

// withoutNumber drops the "2." or "3.1" that numbers a heading, but not the "3" of "3 options".
func withoutNumber(heading string) string {
	rest := strings.TrimLeft(heading, "(0123456789.)①②③④⑤⑥⑦⑧⑨⑩")
	number := heading[:len(heading)-len(rest)]
	isNumber := len(number) <= 6 && strings.Trim(number, "(.") != "" && strings.Trim(number, "0123456789") != ""
	if rest == "" || !isNumber {
		return heading
	}
	return strings.TrimLeft(rest, " :")
}

// phaseNumber matches what follows the word "Phase": "2", "1.1", "2A:", "B" or "一". The group is the rest.
var phaseNumber = regexp.MustCompile(`^ *(?:[\d.]{1,3}(?:[A-Za-z]:)?|[一二三四五]|[A-F]\b)(?:段階)?($|[^\d.].*)`)

// cutPhase returns "Storage" for "Phase 2: Storage". It returns any other text unchanged.
func (d *document) cutPhase(text string) (rest string, isPhase bool) {
	if word, ok := d.reader.Cues(shorten.Prefix(text, maxLabel)).First(lexicon.Phase); ok {
		if m := phaseNumber.FindStringSubmatch(text[word.End:]); m != nil {
			return strings.TrimLeft(m[1], " :.-–—)"), true
		}
	}
	return text, false
}
