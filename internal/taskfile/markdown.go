package taskfile

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/markdown"
)

// A line is one line of a task list in Markdown. Lines are enough to read one, and
// unlike a Markdown tree they keep the author's text and cost linear time.
type line struct {
	raw    string
	indent int
	// level is a heading's, or 0.
	level int
	// bullet is set on a list item, and box to the mark in its checkbox, or to a space for none.
	bullet bool
	box    string
	// isInformal is set if the box only stands for a mark, as in "- ✅ T001", and
	// isSymbolBox if that mark has no brackets.
	isInformal, isSymbolBox bool
	// optional is set by Kiro's asterisk after the box.
	optional bool
	// id is the spec-kit id that starts an item or a heading.
	id string
	// number is the outline number that follows a box: "2" if it is written "2.".
	number, numberAsWritten string
	struck                  bool
	// row is set on a task that is a row of a table.
	row *row
	// text is what follows all of those.
	text       string
	opensFence bool
	// code is set inside a fenced block, and on its fences.
	code bool
}

const idPattern = `(?:T|TASK-)\d+[a-zA-Z]?(?:[-.][A-Z0-9]+)?\b`

var (
	idStart = regexp.MustCompile(`^(?:✅ *)?(?:\*\*|\x60)?\[?(` + idPattern + `)\]?:?(\*\*|\x60)?(?:[:.]| +[-–—] )? *`)
	// numberStart matches "2.", "2)", "2.1", "2.1a", "A.1.2" and "Task 2:", in bold or not. A bare "2" is a quantity.
	numberStart = regexp.MustCompile(`^(\*\*)?(?:Task )?(?:((?:[A-Z]|\d{1,4}[a-f]?)(?:\.\d{1,4}[a-f]?)+)[.:]?|(\d{1,4}[a-f]?)[.):])(\\?\*)??(\*\*)?(?:[ \t]+|$|([^ -~]))`)
	// optionalMark is Kiro's, which a formatter may have escaped.
	optionalMark = regexp.MustCompile(`^\\?\*(?:[ \t]+|(\d))`)
	// informalBox matches a short text in brackets, which may be bold or code, or a symbol in the place of a box.
	informalBox = regexp.MustCompile(`^(?:(?:\*\*|\x60)?\[([^\[\]]{1,12})\](?:\*\*|\x60)?|(\p{So})\x{fe0f}?) *`)
	phaseWord   = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:(?:phase|fase|фаза|этап)[ :]|(?:フェーズ|阶段|階段|단계) ?\S|第.{1,3}(?:阶段|階段|フェーズ))`)
)

func readLine(raw string) line {
	raw = strings.TrimRight(strings.Map(plainSpace, raw), " \t\n")
	text := strings.TrimLeft(raw, " \t")
	margin := raw[:len(raw)-len(text)]
	ln := line{raw: raw, indent: len(margin) + 3*strings.Count(margin, "\t"), text: text}
	if text == "" {
		return ln
	}
	if rest := strings.TrimLeft(text, "#"); len(rest) < len(text) && strings.HasPrefix(rest, " ") {
		ln.level, ln.text = len(text)-len(rest), strings.TrimSpace(rest)
	}
	if box, rest, found := markdown.CutItemBox(ln.text); found {
		return ln.withBox(box.Mark, rest)
	}
	// With no bullet, a box is as likely to be a log's "[+]", so it needs a heading, an id or a number.
	if box, rest, found := markdown.CutBox(ln.text); found {
		if boxed := ln.withBox(box.Mark, rest); ln.level > 0 || boxed.id != "" || boxed.number != "" {
			return boxed
		}
	}
	if n := markdown.ListMarkerLen(ln.text); n > 0 {
		ln.bullet, ln.text = ln.level == 0, strings.TrimLeft(ln.text[n:], " \t")
	}
	if ln.level > 0 {
		ln.cutID()
	}
	return ln
}

// plainSpace turns a no-break or wide space into an ordinary one.
func plainSpace(r rune) rune {
	if r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

// withBox returns the line as one that has a box with the mark, followed by the text.
func (ln *line) withBox(mark, text string) line {
	boxed := *ln
	boxed.bullet, boxed.box, boxed.text = ln.level == 0, cmp.Or(mark, " "), text
	if m := optionalMark.FindStringSubmatch(text); m != nil {
		boxed.optional, boxed.text = true, m[1]+text[len(m[0]):]
	}
	if boxed.cutID(); boxed.id == "" {
		boxed.cutNumber()
	}
	return boxed
}

// cutID takes a strike and a spec-kit id off the start of the text.
func (ln *line) cutID() {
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
}

// cutNumber takes an outline number off the start of the text.
func (ln *line) cutNumber() {
	m := numberStart.FindStringSubmatch(ln.text)
	if m == nil {
		return
	}
	opensBold, asterisk, closesBold, firstLetter := m[1] != "", m[4] != "", m[5] != "", m[6]
	ln.number, ln.numberAsWritten = m[2]+m[3], strings.Trim(strings.TrimSuffix(m[0], firstLetter), "\\* \t")
	ln.optional, ln.text = ln.optional || asterisk, firstLetter+ln.text[len(m[0]):]
	if opensBold && !closesBold {
		ln.text = strings.Replace(ln.text, "**", "", 1)
	}
	if rest, ok := strings.CutPrefix(ln.text, "~~"); ok && strings.Contains(rest, "~~") {
		ln.struck, ln.text = true, strings.Replace(rest, "~~", "", 1)
	}
}

// readInformalBoxes gives a box to each item that has a status in its place, as "- [WIP] T001" and
// "- ✅ T001" do, if isTask accepts the result.
func readInformalBoxes(lines []line, isTask func(*line) bool) {
	for i := range lines {
		ln := &lines[i]
		if !ln.bullet || ln.box != "" || ln.code {
			continue
		}
		m := informalBox.FindStringSubmatch(ln.text)
		if m == nil {
			continue
		}
		mark, text := plainMark(m[1])+m[2], ln.text[len(m[0]):]
		if strings.Count(m[0], "**") == 1 { // The bold text goes on after the box.
			text = strings.Replace(text, "**", "", 1)
		}
		boxed := ln.withBox(mark, text)
		boxed.isInformal, boxed.isSymbolBox = true, m[2] != ""
		if _, known := statusOfWord(mark); (known || m[2] == "" && isUnusualMark(mark)) && isTask(&boxed) {
			*ln = boxed
		}
	}
}

// isUnusualMark reports whether the text in brackets is a mark and no tag: signs, or one letter other than "P".
func isUnusualMark(mark string) bool {
	if strings.ContainsFunc(mark, unicode.IsDigit) || mark == parallelLabel {
		return false
	}
	return utf8.RuneCountInString(mark) == 1 || !strings.ContainsFunc(mark, unicode.IsLetter)
}

// HasInformalBox reports whether the line is a list item with a status in the place of its box, as
// in "- [WIP] Add it". After an item with a box, any unusual mark in brackets counts too.
func HasInformalBox(text string, followsBox bool) bool {
	ln := readLine(text)
	m := informalBox.FindStringSubmatch(ln.text)
	if !ln.bullet || m == nil || m[1] == "" {
		return false
	}
	isLink, mark := strings.HasPrefix(ln.text[len(m[0]):], "("), plainMark(m[1])
	_, known := statusOfWord(mark)
	return !isLink && (known || followsBox && isUnusualMark(mark))
}

func plainMark(inBrackets string) string { return strings.TrimSpace(html.UnescapeString(inBrackets)) }

func (ln *line) hasID() bool { return ln.id != "" }

func (ln *line) isNumbered() bool { return ln.number != "" }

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
func unfence(lines []line, isTask func(*line) bool) string {
	start, first, last, outside, headed := 0, -1, -1, false, false
	for i := range lines {
		ln := &lines[i]
		if first < 0 && ln.opensFence {
			start, headed = i+1, false
		}
		headed = headed || first < 0 && ln.isPhase()
		if !isTask(ln) {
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
