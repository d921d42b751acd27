package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
)

// paragraph gives a node for each logical line. GitHub shows an issue's line
// breaks, so people use them as structure, but some text is only wrapped.
func paragraph(lines []string, inItem bool) []*Node {
	var nodes []*Node
	for i := 0; i < len(lines); {
		if i+1 < len(lines) && isTableRule(lines[i+1]) {
			return append(nodes, table(lines[i], lines[i+2:]))
		}
		end := i + 1
		for end < len(lines) && wraps(lines[end-1], lines[end]) {
			end++
		}
		n := line(join(lines[i:end]), inItem && i == 0)
		n.Continues = i > 0
		if n.Text != "" || n.Kind == Code {
			nodes = append(nodes, n)
		}
		i = end
	}
	return nodes
}

func line(raw string, ownsItem bool) *Node {
	if !ownsItem && isLog(raw) {
		return &Node{Kind: Code, Raw: raw}
	}
	n := &Node{Kind: Prose, Raw: raw, Text: Plain(raw)}
	if isLabel(raw) {
		n.Kind, n.Level = Heading, LabelLevel
		n.Text = strings.Trim(n.Text, "【】■▼◆=《》 ")
	}
	return n
}

var labelMarks = [][2]string{{"**", "**"}, {"__", "__"}, {"【", "】"}, {"《", "》"}, {"==", "=="}, {"■", ""}, {"▼", ""}, {"◆", ""}}

func isLabel(raw string) bool {
	raw = strings.TrimRight(raw, ": ")
	for _, marks := range labelMarks {
		inner, opens := strings.CutPrefix(raw, marks[0])
		inner, closes := strings.CutSuffix(inner, marks[1])
		if opens && closes && len(raw) <= maxHeading && !strings.Contains(inner, marks[0]) {
			return true
		}
	}
	return false
}

// wrapWidth is the least width at which anyone wraps text.
const wrapWidth = 60

func wraps(line, next string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	first, _ := utf8.DecodeRuneInString(next)
	switch {
	case strings.ContainsRune(".!?:。|", last) || isLabel(line) || isLabel(next) || isLog(line) || isLog(next):
		return false
	case last == ',' || last == '、' || first == 'の' || first == 'を':
		return true
	case language.IsJapanese(last):
		return strings.ContainsRune("をにがはでとてのも", last) && !strings.HasSuffix(line, "こと") && !strings.HasSuffix(line, "ついて")
	}
	long := len(line) >= wrapWidth && !strings.Contains(line, "://") && !strings.ContainsFunc(line, language.IsJapanese)
	return unicode.IsLower(first) && len(line) >= wrapWidth/2 && !strings.HasPrefix(next, "http") || long && len(line) <= 100 && first != '*' && last != ')'
}

func join(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		if last, _ := utf8.DecodeLastRuneInString(b.String()); i > 0 && !language.IsJapanese(last) && last != '、' {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

var logStarts = []string{
	"$ ", ">>> ", "Traceback (", `File "`, "Caused by:", "panic:", "goroutine ", "npm ERR", "Exception in ", "#include", "fatal:",
	"error:", "warning:", "error[", "ERROR", "WARN", "INFO ", "DEBUG ", "FATAL", "[ERROR", "[WARN", "[INFO", "[DEBUG", "// ", "make[", "make:",
}

// isLog recognises output and code that were pasted without a fence.
func isLog(line string) bool {
	for _, start := range logStarts {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	head, _, _ := strings.Cut(line, " ")
	digits := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, line[:min(len(line), 24)])
	return strings.Contains(digits, "00:00:00") ||
		head == "at" && strings.ContainsAny(line, "(/") && strings.Contains(line, ":") ||
		strings.HasSuffix(head, "Error:") && head != "Error:" || strings.HasSuffix(head, "Exception:") ||
		strings.HasSuffix(line, "{") || strings.HasSuffix(line, ");") || line == "}"
}

func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: ") == ""
}

func table(header string, rows []string) *Node {
	t := &Node{Kind: Table, Cells: cells(header)}
	for _, row := range rows {
		t.Children = append(t.Children, &Node{Kind: Item, Raw: row, Cells: cells(row)})
	}
	return t
}

func cells(row string) []string {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(row, `\|`, "¦"), "|"), "|")
	parts := strings.Split(row, "|")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.TrimSpace(part), "¦", "|")
	}
	return parts
}

// ItemOf returns the list item that a line of text, such as a cell, would be.
func ItemOf(raw string) *Node {
	n := &Node{Kind: Item}
	n.setLine(strings.TrimPrefix(raw, "- "))
	return n
}
