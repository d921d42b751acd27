package outline

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// MaxDepth bounds the nesting of lists and quotes. Marks past it are read as
// text, and deeper indentation as this depth, so nothing is lost.
const MaxDepth = 16

// normalize rewrites what people type as the Markdown that they mean.
func normalize(text string) string {
	p := normalizer{}
	for line := range strings.SplitSeq(dedent(withoutHTML(text)), "\n") {
		p.add(line)
	}
	return p.out.String()
}

type normalizer struct {
	out   strings.Builder
	fence markdown.Fence
	// inList is set from an item to the next line that is not indented.
	inList bool
	// shift is the indentation removed from a list that Markdown would read as code.
	shift int
	// afterText is set when the previous line was not blank.
	afterText bool
	// afterOutput is set when the previous line was pasted output.
	afterOutput bool
}

// codeIndent is the indentation from which Markdown reads a line as code.
const codeIndent = 4

// tasklistInfo marks a fence that holds a list of tasks and not code.
const tasklistInfo = "[tasklist]"

func (p *normalizer) add(line string) {
	indent, rest := splitIndent(line)
	kind := p.fence.Next(rest)
	if kind != markdown.Prose && p.fence.Info != tasklistInfo {
		p.write(max(indent-p.shift, 0), limitNesting(rest))
		return
	}
	isTasklistFence := kind == markdown.OpeningFence || kind == markdown.ClosingFence
	if rest == "" || isTasklistFence || linkDefinition.MatchString(rest) {
		p.write(0, "")
		return
	}
	if rest = normalizeMark(rest); !p.inList && strings.HasPrefix(rest, "**") {
		indent = 0 // An indented bold label is not a code block.
	}
	isItem := markLen(rest) > 0 && rest[0] != '>'
	// What is indented under a line of output is more of it.
	if continues := p.afterOutput && p.afterText && indent > 1; continues && !isItem {
		p.write(0, "")
		p.write(codeIndent, rest)
		return
	}
	p.afterOutput = !p.inList && !isItem && isLog(rest)
	startsList := isItem && !p.inList
	endsList := !isItem && p.inList && indent <= p.shift && !p.continuesItem(rest)
	if startsList {
		p.inList, p.shift = true, 0
		if indent < codeIndent || p.afterText {
			p.shift = indent
			p.write(0, "") // In Markdown, only a list that starts at 1 may interrupt a paragraph.
		}
	} else if endsList {
		p.inList = false
		p.write(0, "") // Without a blank line, Markdown would add the line to the last item.
	}
	if !p.inList && indent < p.shift {
		p.shift = indent
	}
	p.write(max(indent-p.shift, 0), limitNesting(rest))
}

// continuesItem reports whether a line without indentation is the rest of a wrapped item.
func (p *normalizer) continuesItem(rest string) bool {
	return p.afterText && ('a' <= rest[0] && rest[0] <= 'z' || rest[0] == '(')
}

func (p *normalizer) write(indent int, rest string) {
	if rest == "" && !p.afterText {
		return // goldmark's cost for a blank line grows with the blank lines before it
	}
	p.out.WriteString(strings.Repeat(" ", min(indent, 2*MaxDepth)))
	p.out.WriteString(rest)
	p.out.WriteByte('\n')
	p.afterText = rest != ""
}

func splitIndent(line string) (indent int, rest string) {
	rest = strings.TrimLeft(line, " \t")
	lead := line[:len(line)-len(rest)]
	return len(lead) + 3*strings.Count(lead, "\t"), strings.TrimRight(rest, " \t")
}

// dedent removes the indentation that all lines but the first share, if they hold a
// list. Such text comes from a multi-line string literal in a tool call.
func dedent(text string) string {
	lines := strings.Split(strings.TrimLeft(text, "\n"), "\n")
	if _, first := splitIndent(lines[0]); markLen(first) > 0 && first == lines[0] {
		return text
	}
	common, listed := len(text), false
	for _, line := range lines[1:] {
		if indent, rest := splitIndent(line); rest != "" {
			common, listed = min(common, indent), listed || markLen(normalizeMark(rest)) > 0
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
	return markdown.ListMarkerLen(s)
}

// limitNesting escapes the marks of a line that go past [MaxDepth].
func limitNesting(line string) string {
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

// These match list marks that Markdown does not know. The last group is the item's text.
var (
	// "・item", "• item" and "– item".
	unicodeBullet = regexp.MustCompile(`^(?:[・･•●○◦▪‣] *([^・･•●○◦▪‣].*)|– +(.*))$`)
	// "-[ ] item" and "-項目", with no space after the hyphen.
	tightBullet = regexp.MustCompile(`^-([\[\p{Han}ぁ-ヿ].*|[A-Z].*[ぁ-ヿ].*)$`)
	// "(1) item" and "1)item".
	bracketNumber = regexp.MustCompile(`^\(?(\d\d?)\)([^,].*)$`)
	// "1.Item" and "1.項目", with no space after the dot.
	tightNumber = regexp.MustCompile(`^(\d\d?)\.([A-Z\p{Han}ぁ-ヿ].*)$`)
)

// linkDefinition matches "[name]: URL" and "[//]: # (a note)", which GitHub does not show.
var linkDefinition = regexp.MustCompile(`^\[[^\]]+\]: (http|[#<./])`)

// linkTarget matches the address in a link definition or an <a href>.
var linkTarget = regexp.MustCompile(`(?m)(?:^ *\[[^\]\n]+\]: +<?|<a [^<>]*href=["']?)((?:http|[./])[^\s"'>]*)`)

// LinkTargets returns the addresses of the links that [Parse] leaves out of its nodes.
func LinkTargets(markdown string) []string {
	return lists.Map(linkTarget.FindAllStringSubmatch(withoutHTML(markdown), -1), func(m []string) string { return m[1] })
}

// normalizeMark rewrites an informal list mark or heading as Markdown.
func normalizeMark(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	isLogMark := len(s) > 1 && strings.IndexByte("+*!#", s[1]) >= 0 // "[+] Building"
	if box, _ := cutBox(s); box != NoBox && !isLogMark || first == '✅' {
		return "- " + s
	}
	if '①' <= first && first <= '⑳' {
		return fmt.Sprintf("%d. %s", first-'①'+1, strings.TrimLeft(s[size:], ".: "))
	}
	if strings.HasPrefix(s, "##") {
		title := strings.TrimLeft(s, "#")
		return s[:len(s)-len(title)] + " " + title
	}
	for _, bullet := range []*regexp.Regexp{unicodeBullet, tightBullet} {
		if m := bullet.FindStringSubmatch(s); m != nil {
			return "- " + strings.Join(m[1:], "")
		}
	}
	for _, number := range []*regexp.Regexp{bracketNumber, tightNumber} {
		if m := number.FindStringSubmatch(s); m != nil {
			return m[1] + ". " + strings.TrimSpace(m[2])
		}
	}
	return s
}
