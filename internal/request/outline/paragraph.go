package outline

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
)

// paragraph returns a node for each line. GitHub shows an issue's line breaks, so people
// use them as structure. Lines that were only wrapped are joined.
func paragraph(lines []string, inItem bool) []*Node {
	var nodes []*Node
	for i := 0; i < len(lines); {
		if i+1 < len(lines) && isTableRule(lines[i+1]) {
			return append(nodes, table(lines[i], lines[i+2:]))
		}
		end := i + 1
		for end < len(lines) && isWrapped(lines[end-1], lines[end]) {
			end++
		}
		n := lineNode(joinWrapped(lines[i:end]), inItem && i == 0)
		n.ContinuesParagraph = i > 0
		if n.Text != "" || n.Kind == Code {
			nodes = append(nodes, n)
		}
		i = end
	}
	return nodes
}

func lineNode(raw string, isItemText bool) *Node {
	if !isItemText && isLog(raw) {
		return &Node{Kind: Code, Raw: raw}
	}
	n := &Node{Kind: Prose, Raw: raw, Text: Plain(raw)}
	if isLabel(raw) {
		n.Kind, n.Level = Heading, LabelLevel
		n.Text = strings.Trim(n.Text, "【】■▼◆=《》 ")
	}
	return n
}

func isLabel(raw string) bool {
	raw = strings.TrimRight(raw, ": ")
	for _, pair := range marks().Labels {
		inner, opens := strings.CutPrefix(raw, pair[0])
		inner, closes := strings.CutSuffix(inner, pair[1])
		if opens && closes && len(raw) <= maxHeading && !strings.Contains(inner, pair[0]) {
			return true
		}
	}
	return false
}

// The range of line lengths at which people wrap text, in bytes.
const minWrapWidth, maxWrapWidth = 60, 100

// isWrapped reports whether next continues the sentence that line has begun.
func isWrapped(line, next string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	first, _ := utf8.DecodeRuneInString(next)
	standsAlone := func(s string) bool { return isLabel(s) || isLog(s) }
	switch {
	case strings.ContainsRune(".!?:。|", last), standsAlone(line), standsAlone(next):
		return false
	case strings.ContainsRune(",、", last), strings.ContainsRune("のを", first):
		return true
	case language.IsJapanese(last): // The line ends in a particle, and is no heading such as "やること".
		return strings.ContainsRune("をにがはでとてのも", last) && !strings.HasSuffix(line, "こと") && !strings.HasSuffix(line, "ついて")
	case unicode.IsLower(first) && !strings.HasPrefix(next, "http") && len(line) >= minWrapWidth/2:
		return true
	}
	isFullWidth := minWrapWidth <= len(line) && len(line) <= maxWrapWidth
	isEnglishProse := !strings.Contains(line, "://") && !strings.ContainsFunc(line, language.IsJapanese)
	return isFullWidth && isEnglishProse && first != '*' && last != ')'
}

func joinWrapped(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		if last, _ := utf8.DecodeLastRuneInString(b.String()); i > 0 && !language.IsJapanese(last) && last != '、' {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

var (
	progress   = regexp.MustCompile(`^.{0,16}\d\d:\d\d:\d\d| \.\.\. ?\w+$`)                      // 2024-05-01 10:00:00 started, or Installing ... done
	stackFrame = regexp.MustCompile(`^at .*([(/].*:|:.*[(/])|^File ".*", line \d|\.go:\d+ \+0x`) // at login (auth.js:10)
	exception  = regexp.MustCompile(`^(\S+Error|\S*Exception):( |$)`)                            // KeyError: 'id'
)

// IsStackFrame reports whether a line is part of a stack trace.
func IsStackFrame(line string) bool { return stackFrame.MatchString(line) }

// isLog recognises output and code that were pasted without a fence.
func isLog(line string) bool {
	hasLogStart := slices.ContainsFunc(marks().Logs, func(start string) bool { return strings.HasPrefix(line, start) })
	isOutput := progress.MatchString(line) || stackFrame.MatchString(line) || exception.MatchString(line)
	isCode := strings.HasSuffix(line, "{") || strings.HasSuffix(line, ");") || line == "}"
	return hasLogStart || isOutput || isCode
}

func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: ") == ""
}

func table(header string, rows []string) *Node {
	items := lists.Map(rows, func(row string) *Node { return &Node{Kind: Item, Raw: row, Cells: cells(row)} })
	return &Node{Kind: Table, Cells: cells(header), Children: items}
}

func cells(row string) []string {
	const escapedBar = "\x00" // Clean has removed every control character.
	row = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(row, `\|`, escapedBar), "|"), "|")
	return lists.Map(strings.Split(row, "|"), func(cell string) string { return strings.ReplaceAll(strings.TrimSpace(cell), escapedBar, "|") })
}

// ParseItem returns the list item that a line of text, such as a cell, would be.
func ParseItem(raw string) *Node {
	n := &Node{Kind: Item}
	n.setLine(strings.TrimPrefix(raw, "- "))
	return n
}
