package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/taskfile"
)

// Checklist returns the part of a spec that is its work: the title, and the
// checkboxes with their sub-items and headings. The lists in its design would
// read as requests too. A spec that has no checkbox, or whose checkboxes are a
// task file, is returned whole, less its front matter.
func Checklist(text string) string {
	body := Body(text)
	if _, isTaskFile, _ := taskfile.Parse(body, taskfile.Options{}); isTaskFile {
		return body
	}
	var b strings.Builder
	// headings holds, by level, those in force that have not been written yet.
	var headings [7]string
	margin, found := -1, false
	for line := range strings.Lines(Split(text).Prose) {
		bare := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
		level := len(bare) - len(strings.TrimLeft(bare, "#"))
		_, _, isBox := markdown.CutBox(strings.TrimSpace(bare[level:])) // with no bullet, or in a heading
		isBox = isBox || markdown.HasBox(bare[level:])
		switch {
		case bare == "":
		case margin >= 0 && indent > margin:
			b.WriteString(line)
		case isBox, taskfile.HasInformalBox(bare, indent == margin):
			b.WriteString(strings.Join(headings[:], "") + line)
			clear(headings[:])
			margin, found = indent, found || isBox
		case level > 0 && level < len(headings) && strings.HasPrefix(bare[level:], " "):
			clear(headings[level:])
			headings[level], margin = "\n"+bare+"\n\n", -1
		case strings.HasPrefix(bare, "**") && strings.HasSuffix(strings.TrimSuffix(bare, ":"), "**"):
			headings[len(headings)-1], margin = "\n"+bare+"\n\n", -1
		default:
			margin = -1
		}
	}
	if !found {
		return body
	}
	return strings.TrimLeft(b.String(), "\n")
}

// IsSpec reports whether a text has a spec's front matter, which an issue
// template's lacks: a known status and a date of creation.
func IsSpec(text string) bool {
	d, err := parseDocument(text)
	return err == nil && slices.Contains(Statuses(), strings.ToLower(d.text("status"))) && d.text("created") != ""
}
