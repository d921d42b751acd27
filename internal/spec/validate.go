package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// DefaultMaxLines is the length past which a spec should be split.
const DefaultMaxLines = 400

// An Issue is a fault in a spec.
type Issue struct {
	Spec *Spec
	// Warning is set on one that does not fail the spec.
	Warning bool
	Message string
}

// Conflicts returns each set of specs that share a number, archived ones too.
func (f *Folder) Conflicts() [][]*Spec {
	byNumber := lists.GroupBy(f.Specs, func(s *Spec) int { return s.Number })
	return lists.Filter(byNumber, func(specs []*Spec) bool { return len(specs) > 1 && specs[0].Number >= 0 })
}

// Validate returns the specs' issues, errors first. A maxLines of 0 means the
// configuration's, or else [DefaultMaxLines].
func (f *Folder) Validate(specs []*Spec, maxLines int) []Issue {
	maxLines = cmp.Or(maxLines, f.config.Validation.MaxLines, DefaultMaxLines)
	shared := map[*Spec][]string{}
	for _, conflict := range f.Conflicts() {
		for i, s := range conflict {
			shared[s] = append(shared[s], "its number is also that of "+conflict[(i+1)%len(conflict)].Path+": renumber one")
		}
	}
	for _, cycle := range f.cycles(specs) {
		shared[cycle[0]] = append(shared[cycle[0]], "depends_on forms a cycle: "+strings.Join(Paths(cycle), " → "))
	}
	var errs, warnings []Issue
	for _, s := range specs {
		faults, doubts := []string{s.Problem}, []string(nil)
		if s.Problem == "" {
			faults, doubts = f.checkText(s, maxLines)
			faults = append(f.checkFields(s), faults...)
		}
		for _, message := range append(faults, shared[s]...) {
			errs = append(errs, Issue{Spec: s, Message: message})
		}
		for _, message := range doubts {
			warnings = append(warnings, Issue{Spec: s, Warning: true, Message: message})
		}
	}
	return append(errs, warnings...)
}

func (f *Folder) checkFields(s *Spec) (faults []string) {
	for _, err := range []error{oneOf("status", s.Status, Statuses()), oneOf("priority", s.Priority, Priorities())} {
		if err != nil {
			faults = append(faults, err.Error())
		}
	}
	if parseTime(s.Created).IsZero() {
		faults = append(faults, fmt.Sprintf("created must be a date such as 2025-01-31, and is %.40q", s.Created))
	}
	_, missing := f.resolve(s.DependsOn)
	for _, reference := range missing {
		faults = append(faults, fmt.Sprintf("depends_on has %.100q, which names no one spec", reference))
	}
	return faults
}

// oneOf passes an empty value.
func oneOf(key, value string, allowed []string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %.40q: use one of %s", key, value, strings.Join(allowed, ", "))
}

func (f *Folder) checkText(s *Spec, maxLines int) (faults, doubts []string) {
	text, err := f.Read(s, s.Main)
	if err != nil {
		return []string{err.Error()}, nil
	}
	if lines := CountLines(text); lines > maxLines {
		faults = append(faults, fmt.Sprintf("%s has %d lines, over the limit of %d: move details into files beside it", s.Main, lines, maxLines))
	}
	if s.Title == "" {
		doubts = append(doubts, `it has no title: add a "# " heading`)
	}
	if Split(text).Unclosed {
		doubts = append(doubts, "a code block is never closed")
	}
	_, missing := f.resolve(s.Related)
	for _, reference := range missing {
		doubts = append(doubts, fmt.Sprintf("related has %.100q, which names no one spec", reference))
	}
	return faults, doubts
}

// CountLines counts a last line that has no line end too.
func CountLines(text string) int { return len(slices.Collect(strings.Lines(text))) }

// Parts is a document's text, sorted by kind.
type Parts struct {
	FrontMatter, Prose, Code, Tables string
	// Unclosed is set if the text ends inside a code block.
	Unclosed bool
}

// Split sorts a document's lines by kind.
func Split(text string) Parts {
	d, err := parseDocument(text)
	if err != nil {
		d = &document{parts: markdown.Parts{Body: text}}
	}
	var prose, code, tables strings.Builder
	var fence markdown.Fence
	for line := range strings.Lines(d.parts.Body) {
		switch {
		case fence.Next(line) != markdown.Prose:
			code.WriteString(line)
		case strings.HasPrefix(strings.TrimSpace(line), "|"):
			tables.WriteString(line)
		default:
			prose.WriteString(line)
		}
	}
	return Parts{d.head(), prose.String(), code.String(), tables.String(), fence.IsOpen()}
}
