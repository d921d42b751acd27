package taskfile

import (
	"regexp"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
)

// A line is one line of a spec-kit task list. Lines are enough to read one, and
// unlike a Markdown tree they keep the author's text and cost linear time.
type line struct {
	raw    string
	indent int
	// level is a heading's, or 0.
	level int
	// bullet is set on a list item, and box to what is in its checkbox.
	bullet bool
	box    string
	// id is the task id that starts an item or a heading.
	id     string
	struck bool
	// text is what follows all of those.
	text       string
	opensFence bool
	// code is set inside a fenced block, and on its fences.
	code bool
}

const idPattern = `(?:T|TASK-)\d+[a-zA-Z]?(?:[-.][A-Z0-9]+)?\b`

var (
	itemStart = regexp.MustCompile(`^(?:[-*+]|\d{1,4}[.)])[ \t]+(?:\[([ xX~/>!-]?)\](?:[ \t]+|$))?`)
	idStart   = regexp.MustCompile(`^(?:✅ *)?(?:\*\*|\x60)?\[?(` + idPattern + `)\]?:?(\*\*|\x60)?(?:[:.]| +[-–—] )? *`)
	phaseWord = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:(?:phase|fase|фаза|этап)[ :]|(?:フェーズ|阶段|階段|단계) ?\S|第.{1,3}(?:阶段|階段|フェーズ))`)
)

func readLine(raw string) line {
	raw = strings.TrimRight(strings.ReplaceAll(raw, "\u00a0", " "), " \t\n")
	text := strings.TrimLeft(raw, " \t")
	margin := raw[:len(raw)-len(text)]
	ln := line{raw: raw, indent: len(margin) + 3*strings.Count(margin, "\t"), text: text}
	if text == "" {
		return ln
	}
	if rest := strings.TrimLeft(text, "#"); len(rest) < len(text) && strings.HasPrefix(rest, " ") {
		ln.level, ln.text = len(text)-len(rest), strings.TrimSpace(rest)
	}
	if m := itemStart.FindStringSubmatchIndex(ln.text); m != nil {
		if m[2] >= 0 {
			ln.box = (ln.text[m[2]:m[3]] + " ")[:1]
		}
		ln.bullet, ln.text = ln.level == 0, ln.text[m[1]:]
	}
	if ln.box == "" && ln.level == 0 {
		return ln
	}
	if rest, ok := strings.CutPrefix(ln.text, "~~"); ok {
		ln.struck, ln.text = true, strings.Replace(rest, "~~", "", 1)
	}
	// Some lists have the [P] before the id.
	const mark = "[" + parallelLabel + "] "
	rest, parallel := strings.CutPrefix(ln.text, mark)
	if m := idStart.FindStringSubmatch(rest); m != nil {
		if ln.id, ln.text = m[1], rest[len(m[0]):]; parallel {
			ln.text = mark + ln.text
		}
		if strings.Contains(m[0], "**") && m[2] == "" {
			ln.text = strings.Replace(ln.text, "**", "", 1)
		}
	}
	return ln
}

// isPlainText is false for a blank line, a list item, a heading and code.
func (ln *line) isPlainText() bool { return ln.raw != "" && !ln.bullet && !ln.code && ln.level == 0 }

func (ln *line) isPhase() bool {
	return ln.level > 0 && ln.id == "" && phaseWord.MatchString(ln.text)
}

// readLines reads the text without the blocks that HTML comments hide, as far
// as one line past [MaxLines].
func readLines(text string) []line {
	var lines []line
	var fence markdown.Fence
	hidden := false
	for raw := range strings.Lines(text) {
		if hidden = hidden || !fence.IsOpen() && strings.HasPrefix(strings.TrimSpace(raw), "<!--"); hidden {
			hidden = !strings.Contains(raw, "-->")
			continue
		}
		ln := readLine(raw)
		kind := fence.Next(ln.raw)
		ln.code, ln.opensFence = kind != markdown.Prose, kind == markdown.OpeningFence
		if lines = append(lines, ln); len(lines) > MaxLines {
			break
		}
	}
	return lines
}

// unfence returns the task list that was pasted in a fenced block, or "" if the
// list is not in one. Such a block may hold fences of its own, so it reaches to
// the first fence after its last task.
func unfence(lines []line) string {
	start, first, last, outside, headed := 0, -1, -1, false, false
	for i := range lines {
		ln := &lines[i]
		if first < 0 && ln.opensFence {
			start, headed = i+1, false
		}
		headed = headed || first < 0 && ln.isPhase()
		if ln.id == "" {
			continue
		}
		if first < 0 {
			first = i
		}
		last, outside = i, outside || !ln.code
	}
	if first < 0 || !lines[first].code || outside && !headed {
		return ""
	}
	var b strings.Builder
	var outer markdown.Fence
	outer.Next(lines[start-1].raw)
	for i := start; i < len(lines) && (i <= last || outer.Next(lines[i].raw) != markdown.ClosingFence); i++ {
		b.WriteString(lines[i].raw + "\n")
	}
	return b.String()
}
