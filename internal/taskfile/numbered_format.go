package taskfile

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// A shape is what the lines of a text show of being Kiro's or OpenSpec's list.
type shape struct {
	// boxes counts the checkboxes, and outer those that are not indented.
	boxes, outer int
	// whole counts the boxes with a number such as "2.", and dotted those with one such as "2.1".
	whole, dotted int
	// grouped counts the dotted numbers that continue the number of their heading, and
	// nested those that continue that of a box.
	grouped, nested int
	// hasKiroMarks is set by an optional task, a reference to requirements, or waves.
	hasKiroMarks bool
	// title is the first heading of level 1, and opening the first line that is not blank.
	title   string
	opening *line
	// proseBytes counts the text outside the list and its headings.
	proseBytes, bytes int
}

var headingNumber = regexp.MustCompile(`\d+`)

func shapeOf(lines []line) shape {
	var s shape
	var ofHeading, ofBox string
	for i := range lines {
		ln := &lines[i]
		if s.bytes += len(ln.raw); s.opening == nil && ln.raw != "" {
			s.opening = ln
		}
		switch first, _, isDotted := strings.Cut(ln.number, "."); {
		case ln.code:
			s.hasKiroMarks = s.hasKiroMarks || strings.Contains(ln.text, wavesKey)
		case ln.box != "":
			s.boxes++
			s.outer += countIf(ln.indent == 0)
			s.dotted += countIf(isDotted)
			s.grouped += countIf(isDotted && first == ofHeading)
			s.nested += countIf(isDotted && first == ofBox)
			if s.hasKiroMarks = s.hasKiroMarks || ln.optional; number(ln.number) > 0 {
				s.whole, ofBox = s.whole+1, first
			}
		case ln.level > 0:
			if ofHeading = cmp.Or(headingNumber.FindString(ln.raw), ofHeading); ln.level == 1 {
				s.title = cmp.Or(s.title, ln.text)
			}
		case ln.indent == 0:
			s.proseBytes += len(ln.raw)
		case s.boxes > 0 && strings.HasPrefix(ln.text, "_") && citesRequirements(ln):
			s.hasKiroMarks = true
		}
	}
	return s
}

func countIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// format returns [Kiro], [OpenSpec], or "" for a text that is neither. Many issues have a
// few numbered boxes, and their prose matters too, so an issue needs more evidence than a file.
func (s shape) format(o Options) string {
	isNumbered := s.whole+s.dotted > 0 && 2*(s.whole+s.dotted) >= s.outer
	isMostlyList := 4*s.proseBytes <= s.bytes
	isOutline := isNumbered && (s.nested > 0 || s.grouped >= 2)
	isTasksFile, isIssue := o.Hints.isTasksFile(), o.Title != ""
	switch {
	case s.boxes == 0 || o.PullRequest:
		return ""
	case isTasksFile && o.Hints.isUnder(".kiro"):
		return Kiro
	case isTasksFile && o.Hints.isUnder("openspec"):
		return OpenSpec
	case isNumbered && (s.hasKiroMarks || hasKiroTitle(s.title)):
		return Kiro
	case isTasksFile, isOutline && (isMostlyList || !isIssue), !isIssue && s.opensAsList(isMostlyList):
		if s.whole > 0 && s.grouped <= s.nested {
			return Kiro
		}
		return OpenSpec
	}
	return ""
}

// opensAsList reports whether the text starts with "# Tasks", or is a list that starts with
// "## 1. Setup" or "## Implementation Tasks". A request would start with its own title.
func (s shape) opensAsList(isMostlyList bool) bool {
	label, name := splitTitle(s.opening.text)
	isListTitle := words().ListTitles[label] || words().KiroTitles[label] || words().ListTitles[asWord(name)]
	hasNumbers := s.whole+s.dotted > 0
	if s.opening.level == 1 {
		return isListTitle && (isMostlyList || hasNumbers)
	}
	isTitledList := s.opening.level == 2 && isListTitle && hasNumbers
	return isMostlyList && (isTitledList || strings.HasPrefix(s.opening.raw, "## 1. "))
}

func hasKiroTitle(title string) bool {
	label, _ := splitTitle(title)
	return words().KiroTitles[label]
}

var titleSeparator = regexp.MustCompile(` *[:：] *| +(?:[-–—]|for) +`)

// splitTitle splits "Implementation Plan: Invoices" into its label, spelled as in words.yaml, and its name.
func splitTitle(title string) (label, name string) {
	parts := append(titleSeparator.Split(title, 2), "")
	return asWord(parts[0]), parts[1]
}

// planTitle returns the name in the list's title. Most lists have none, but their folder does.
func planTitle(title string, hints Hints) string {
	label, name := splitTitle(title)
	if title != "" && !words().ListTitles[label] && !words().KiroTitles[label] {
		return title
	}
	if hints.isUnder(".kiro/specs") || hints.isUnder("openspec/changes") {
		return cmp.Or(name, path.Base(path.Dir(hints.Path)))
	}
	return cmp.Or(name, title)
}
