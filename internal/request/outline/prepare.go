package outline

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/language"
)

// MaxDepth bounds the nesting of lists and quotes. Marks past it are read as
// text, and deeper indentation as this depth, so nothing is lost.
const MaxDepth = 16

// prepare rewrites what people type as the Markdown that they mean.
func prepare(text string) string {
	p := preparer{}
	for line := range strings.SplitSeq(dedent(visible(text)), "\n") {
		p.add(line)
	}
	return p.out.String()
}

type preparer struct {
	out   strings.Builder
	fence fence
	// inList is set from an item to the next line that is not indented.
	inList bool
	// shift is the indentation taken off a list that would not be read as one.
	shift int
	// afterText is set when the previous line was not blank.
	afterText bool
}

func (p *preparer) add(line string) {
	indent, rest := splitIndent(line)
	if inCode, tasklist := p.fence.step(rest); tasklist {
		p.write(0, "")
		return
	} else if inCode {
		p.write(max(indent-p.shift, 0), bounded(rest))
		return
	}
	if rest == "" || isLinkDefinition(rest) {
		p.write(0, "")
		return
	}
	if rest = markdownMark(rest); !p.inList && strings.HasPrefix(rest, "**") {
		indent = 0 // a label pasted from another tool, and no code
	}
	switch item := markLen(rest) > 0 && rest[0] != '>'; {
	case item && !p.inList:
		p.inList, p.shift = true, 0
		if indent < 4 || p.afterText {
			p.shift = indent
			p.write(0, "") // only a list that starts at 1 may interrupt a paragraph
		}
	case !item && p.inList && indent <= p.shift && !p.continues(rest):
		p.inList = false
		p.write(0, "") // or Markdown would make the line part of the last item
	}
	if !p.inList && indent < p.shift {
		p.shift = indent
	}
	p.write(max(indent-p.shift, 0), bounded(rest))
}

func (p *preparer) continues(rest string) bool {
	return p.afterText && ('a' <= rest[0] && rest[0] <= 'z' || rest[0] == '(')
}

func (p *preparer) write(indent int, rest string) {
	if rest == "" && !p.afterText {
		return // goldmark's cost for a blank line grows with the blank lines before it
	}
	p.out.WriteString(strings.Repeat(" ", min(indent, 2*MaxDepth)))
	p.out.WriteString(rest)
	p.out.WriteByte('\n')
	p.afterText = rest != ""
}

// A fence tracks whether lines are inside fenced code.
type fence struct {
	mark     string
	tasklist bool
}

// step takes a line without its indentation. A [tasklist] fence holds Markdown,
// so only its two edges are reported, to be left out.
func (f *fence) step(rest string) (inCode, tasklistEdge bool) {
	if f.mark != "" {
		closes := strings.HasPrefix(rest, f.mark) && strings.Trim(rest, f.mark[:1]+" ") == ""
		if closes {
			f.mark = ""
		}
		return !f.tasklist, f.tasklist && closes
	}
	rest = strings.TrimSpace(rest[markLen(rest):])
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return false, false
	}
	info := strings.TrimLeft(rest, rest[:1])
	if strings.Contains(info, "`") {
		return false, false
	}
	f.mark, f.tasklist = rest[:len(rest)-len(info)], strings.TrimSpace(info) == "[tasklist]"
	return !f.tasklist, f.tasklist
}

func splitIndent(line string) (indent int, rest string) {
	rest = strings.TrimLeft(line, " \t")
	lead := line[:len(line)-len(rest)]
	return len(lead) + 3*strings.Count(lead, "\t"), strings.TrimRight(rest, " \t")
}

// dedent removes the indentation that a string literal in a program gives to
// every line but the first, if those lines hold a list.
func dedent(text string) string {
	lines := strings.Split(strings.TrimLeft(text, "\n"), "\n")
	if _, first := splitIndent(lines[0]); markLen(first) > 0 && first == lines[0] {
		return text
	}
	common, listed := len(text), false
	for _, line := range lines[1:] {
		if indent, rest := splitIndent(line); rest != "" {
			common, listed = min(common, indent), listed || markLen(markdownMark(rest)) > 0
		}
	}
	if common == 0 || !listed {
		return text
	}
	for i, line := range lines {
		indent, rest := splitIndent(line)
		lines[i] = strings.Repeat(" ", max(indent-common, 0)) + rest
	}
	return strings.Join(lines, "\n")
}

// markLen returns the length of the list or quote mark that starts s, or 0.
func markLen(s string) int {
	if strings.HasPrefix(s, ">") {
		return 1
	}
	n := leadingDigits(s)
	marks := "-*+"
	if n > 0 {
		marks = ".)"
	}
	if n < 10 && n+1 < len(s) && strings.IndexByte(marks, s[n]) >= 0 && (s[n+1] == ' ' || s[n+1] == '\t') {
		return n + 2
	}
	return 0
}

func leadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

// bounded escapes the marks of a line that go past [MaxDepth].
func bounded(line string) string {
	rest := line
	for range MaxDepth {
		n := markLen(rest)
		if n == 0 {
			return line
		}
		rest = strings.TrimLeft(rest[n:], " \t")
	}
	return line[:len(line)-len(rest)] + `\` + rest
}

// markdownMark respells a list mark or heading that Markdown does not know.
func markdownMark(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	after := strings.TrimSpace(s[size:])
	next, _ := utf8.DecodeRuneInString(s[size:])
	if box, _ := cutBox(s); box != NoBox || r == '✅' {
		return "- " + s
	}
	switch {
	case strings.ContainsRune("・･•●○◦▪‣", r) && next != r, r == '–' && next == ' ',
		r == '-' && (next == '[' || language.IsJapanese(next) || 'A' <= next && next <= 'Z' && strings.ContainsFunc(s, language.IsKana)):
		return "- " + after
	case '①' <= r && r <= '⑳':
		return fmt.Sprintf("%d. %s", r-'①'+1, strings.TrimLeft(after, ".: "))
	case r == '#' && next == '#':
		title := strings.TrimLeft(s, "#")
		return s[:len(s)-len(title)] + " " + title
	}
	return numberMark(s)
}

// numberMark respells "(1)", and "1." with no space before the text.
func numberMark(s string) string {
	body := strings.TrimPrefix(s, "(")
	n := leadingDigits(body)
	if n == 0 || n > 2 || n+1 >= len(body) {
		return s
	}
	next, _ := utf8.DecodeRuneInString(body[n+1:])
	if body[n] == ')' && next != ',' || body[n] == '.' && body == s && (language.IsJapanese(next) || 'A' <= next && next <= 'Z') {
		return body[:n] + ". " + strings.TrimSpace(body[n+1:])
	}
	return s
}

// isLinkDefinition also catches "[//]: # (a note)", the other way to hide text.
func isLinkDefinition(line string) bool {
	label, target, ok := strings.Cut(line, "]: ")
	return ok && strings.HasPrefix(label, "[") && !strings.Contains(label, "]") && len(label) > 1 &&
		(strings.HasPrefix(target, "http") || strings.IndexAny(target, "#<./") == 0)
}
