package comment

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// A Line is what the visible list says about one task.
type Line struct {
	ID, Title, Mode string
	Ticked, Struck  bool
	WaitsFor        []string
	// remarks are the parts that are neither the title, nor the mode, nor what the task waits for.
	remarks []string
}

// Lines reads the task list of a plan comment by the ids that it shows. See also [TaskLines].
func Lines(body string) []Line {
	var lines []Line
	seen := map[string]bool{}
	for text := range strings.Lines(body) {
		if line, _ := parseLine(text); line.ID != "" && !seen[line.ID] {
			seen[line.ID] = true
			lines = append(lines, line)
		}
	}
	return lines
}

// What people type into a box. GitHub knows only "x", and the other marks have no agreed meaning.
const (
	tickMarks  = "xXｘＸ✓✔"
	otherMarks = "~/?!-"
)

// linePatterns are compiled on first use, so that a hook's start does not pay for them.
var linePatterns = sync.OnceValue(func() (p struct{ start, italicMode, codeMode, plainMode, angles *regexp.Regexp }) {
	const slug = `([A-Za-z0-9-]+)`
	const space = `[\s\p{Zs}]` // Phones and Japanese keyboards type other spaces.
	const box = space + `*(?:~~)?(\[` + space + `*[` + tickMarks + otherMarks + `]?` + space + `*\])`
	p.start = regexp.MustCompile(`^(?:~~)?(?:(?:[-*+•・]|\d{1,9}[.)])(?:` + box + `|` + space + `)|[•・])` + space + `*(?:~~)?(?:\*\*(T\d+)\*\*)?` + space + `*`)
	p.italicMode = regexp.MustCompile(`^[*_]` + slug + `[*_](?:$|\s+(.*))`)
	p.codeMode = regexp.MustCompile("^`" + slug + "`(?:$|\\s+(.*))")
	p.plainMode = regexp.MustCompile(`^(?:\*\*)?([a-z-]+)(?:\*\*)?()$`)
	p.angles = regexp.MustCompile("<https?://[^<>\\s]*>|`[^`]*`|[<>]")
	return p
})

// parseLine reads an item of a list. The line has an ID only if it has a box too. It has
// no Title if the text is no item.
func parseLine(text string) (line Line, hasBox bool) {
	text = strings.TrimSpace(text)
	start := linePatterns().start.FindStringSubmatch(text)
	if start == nil {
		return Line{}, false
	}
	box, isStruckWhole, rest := start[1], strings.Contains(start[0], "~~"), text[len(start[0]):]
	if line.Ticked = strings.ContainsAny(box, tickMarks); box != "" && plan.Number(start[2]) > 0 {
		line.ID = start[2]
	}
	if isStruckWhole {
		rest = strings.Replace(rest, "~~", "", 1)
	}
	// With the space, a line whose title was deleted starts with a separator.
	line.Title = readTitle(line.readStrike(line.readParts(splitParts(" " + rest))))
	if line.Struck = line.Struck || isStruckWhole; strings.ContainsAny(box, otherMarks) {
		line.remarks = append(line.remarks, box)
	}
	return line, box != ""
}

// readStrike returns the title without the tildes that strike it out. Words that follow
// them may be a reason or a new title, so they are only a remark.
func (line *Line) readStrike(title string) string {
	for _, tildes := range []string{"~~", "~"} {
		inner, starts := strings.CutPrefix(title, tildes)
		end := strings.LastIndex(inner, tildes)
		if !starts || end < 0 {
			continue
		}
		if after := inner[end+len(tildes):]; after == "" {
			line.Struck = true
		} else if tildes == "~~" {
			line.remarks = append(line.remarks, after)
		} else {
			break // Such as "~5 ms, not ~50".
		}
		return inner[:end]
	}
	return title
}

// readParts sets the mode and what follows it, and returns the title as Markdown.
func (line *Line) readParts(parts []string) string {
	at, mode, afterMode := findMode(parts)
	line.Mode = mode
	if line.WaitsFor = parseWaitsFor(afterMode); line.WaitsFor == nil && afterMode != "" {
		line.remarks = []string{afterMode}
	}
	for i, part := range parts[at:] {
		if ids := parseWaitsFor(part); ids != nil {
			line.WaitsFor = append(line.WaitsFor, ids...)
		} else if i > 0 || mode == "" {
			line.remarks = append(line.remarks, part)
		}
	}
	return strings.TrimSpace(strings.Join(parts[:at], separator))
}

// findMode returns the index of the part that follows the title, the mode in it if it has
// one, and any words after the mode. The mode is the first part in italics. The first release
// wrote it as the line's last code span, and a person may type it with no marks.
func findMode(parts []string) (at int, mode, rest string) {
	patterns := linePatterns()
	for i := 1; i < len(parts); i++ {
		if match := patterns.italicMode.FindStringSubmatch(parts[i]); match != nil {
			return i, match[1], match[2]
		}
	}
	for _, pattern := range []*regexp.Regexp{patterns.codeMode, patterns.plainMode} {
		for i := len(parts) - 1; i > 0; i-- {
			if match := pattern.FindStringSubmatch(parts[i]); match != nil {
				return i, match[1], match[2]
			}
		}
	}
	return min(1, len(parts)), "", ""
}

// splitParts cuts a line at each separator that is not in a code span.
func splitParts(text string) []string {
	var parts []string
	start := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`':
			i += strings.IndexByte(text[i+1:], '`') + 1
		case strings.HasPrefix(text[i:], separator) && !strings.HasPrefix(text[i+len(separator)-1:], separator): // A title may end in the dot.
			parts, start = append(parts, text[start:i]), i+len(separator)
			i = start - 1
		}
	}
	return append(parts, text[start:])
}

// readTitle is [unescape] for a title that a person may have typed. It keeps the angle
// brackets that are not around a web address.
func readTitle(markdown string) string {
	return unescape(linePatterns().angles.ReplaceAllStringFunc(markdown, func(match string) string {
		if len(match) == 1 {
			return escaper.Replace(match)
		}
		return match
	}))
}

// parseWaitsFor returns the ids of a part such as "after T1, T3–T6" in any language, or nil.
func parseWaitsFor(part string) []string {
	for _, language := range message.Languages() {
		before, after, _ := strings.Cut(message.Catalog(language).Text("comment.after"), "{0}")
		list, hasStart := strings.CutPrefix(strings.ToLower(strings.TrimSpace(norm.NFKC.String(part))), before)
		if list, hasEnd := strings.CutSuffix(list, strings.TrimSpace(after)); hasStart && hasEnd {
			return parseIDs(list)
		}
	}
	return nil
}

// parseIDs undoes idList, and takes "and" for a comma. It returns nil if the text has anything but ids.
func parseIDs(list string) []string {
	var ids []string
	for _, word := range strings.FieldsFunc(strings.ToUpper(strings.ReplaceAll(list, " and ", ",")), func(r rune) bool { return slices.Contains([]rune(" ,、"), r) }) {
		first, last, isRange := strings.Cut(strings.ReplaceAll(word, "-", "–"), "–")
		if !isRange {
			last = first
		}
		if plan.Number(first) == 0 || plan.Number(last) < plan.Number(first) {
			return nil
		}
		for n := plan.Number(first); n <= plan.Number(last) && len(ids) < plan.MaxTasks; n++ {
			ids = append(ids, plan.ID(n))
		}
	}
	return ids
}
