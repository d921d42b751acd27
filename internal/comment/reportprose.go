package comment

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/sanitize"
)

var (
	// linePrefix matches the indentation, the quote marks and the list marks that start a line.
	linePrefix  = regexp.MustCompile(`^ *(?:> ?)*(?: *(?:[-*+]|\d{1,9}[.)]) +)?`)
	headingMark = regexp.MustCompile(`^#{1,6} +`)
	ruleLine    = regexp.MustCompile(`^ *(?:[-*_=] *){3,}$`)
	webLink     = regexp.MustCompile(`!?\[([^\[\]]*)\]\((https?://[^\s()]+)\)`)
	// escapedBold matches a pair of double asterisks after [Text] has escaped them.
	escapedBold = regexp.MustCompile(`(^|[^\\])\\\*\\\*([^\s*\\](?:[^*]*[^\s*\\])?)\\\*\\\*`)
	// bareAddress matches the end of a text that GitHub would link together with a backtick after it.
	bareAddress = regexp.MustCompile(`(?i)(?:www\.|://)\S*$`)
	// commandLine matches a line that a bot could take for a command, such as "/close".
	commandLine = regexp.MustCompile(`(?m)^([ \t]*/)([A-Za-z][\w-]*(?:\s|$))`)
)

// colouredLanguages lists the names that may follow a code block's fence. GitHub does not show
// what stands there, and draws the blocks of some other languages as pictures.
//
//go:embed languages.txt
var colouredLanguages string

// prose returns an agent's text of several lines as Markdown. Its paragraphs, lists, quotes, bold
// text and code blocks keep their form. A heading becomes bold text, a table a code block, and a link
// or an image its text and its address. As with [Text], nothing else has any effect.
func prose(text string) string {
	var out, block []string
	language, indent := "", ""
	endBlock := func() {
		if len(block) > 0 {
			out = append(out, "", codeBlock(language, strings.Join(block, "\n")), "")
		}
		block, language = nil, ""
	}
	var fence markdown.Fence
	for line := range strings.SplitSeq(sanitize.Visible(strings.ReplaceAll(text, "\r\n", "\n")), "\n") {
		switch kind := fence.Next(line); {
		case kind == markdown.Code:
			block = append(block, strings.TrimPrefix(line, indent))
		case kind == markdown.Prose && strings.HasPrefix(strings.TrimSpace(line), "|"):
			block = append(block, strings.TrimSpace(line))
		case kind == markdown.Prose:
			endBlock()
			out = append(out, proseLine(line))
		case kind == markdown.OpeningFence:
			endBlock()
			indent = strings.Repeat(" ", strings.IndexAny(line, "`~"))
			if name := strings.ToLower(fence.Info); slices.Contains(strings.Fields(colouredLanguages), name) {
				language = name
			} else if fence.Info != "" {
				block = append(block, fence.Info) // It would not be shown after the fence.
			}
		default:
			endBlock()
		}
	}
	endBlock()
	out = slices.CompactFunc(out, func(a, b string) bool { return a == "" && b == "" })
	return strings.Trim(strings.Join(out, "\n"), "\n")
}

func proseLine(line string) string {
	line = strings.ReplaceAll(line, "\t", "    ")
	if ruleLine.MatchString(line) {
		return ""
	}
	prefix := linePrefix.FindString(line)
	text := line[len(prefix):]
	if mark := headingMark.FindString(text); mark != "" {
		text = "**" + strings.ReplaceAll(strings.TrimSpace(text[len(mark):]), "**", "") + "**"
	}
	if text = inlineProse(text); text == "" {
		return "" // A list mark alone would underline the line above it into a heading.
	}
	return prefix + text
}

// inlineProse is [item] that also keeps bold text, and writes a link as its text and its address.
func inlineProse(text string) string {
	parts := splitSpans(webLink.ReplaceAllString(text, "$1 ($2)"))
	for i := 0; i+1 < len(parts); i += 2 {
		if bareAddress.MatchString(parts[i]) {
			parts[i] += " "
		}
	}
	return escapedBold.ReplaceAllString(item(strings.Join(parts, "`")), "$1**$2**")
}

// disableInCode breaks the mentions and commands in a code block's text, which other bots would act on.
func disableInCode(text string) string {
	text = mentionDisabler.Replace(strings.Trim(sanitize.Visible(text), "\n"))
	return commandLine.ReplaceAllString(text, "$1"+zeroWidthSpace+"$2")
}

func codeBlock(language, text string) string { return fenced(language, disableInCode(text)) }

// fenced puts the text in a code block at the left margin, where no list or quote can end it early.
func fenced(language, text string) string {
	longestRun := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longestRun = max(longestRun, len(run))
	}
	fence := strings.Repeat("`", max(3, longestRun+1))
	return fence + language + "\n" + text + "\n" + fence
}

// withoutTrigger breaks each word that starts with the trigger, so that a workflow's contains()
// does not find a command in an agent's text. It leaves web addresses and paths as they are.
func withoutTrigger(text, trigger string) string {
	letters := []rune(trigger)
	if len(letters) < 2 {
		return text
	}
	word := regexp.MustCompile(`(?i)(^|[^\w./-])(` + regexp.QuoteMeta(string(letters[0])) + `)(` + regexp.QuoteMeta(string(letters[1:])) + `)`)
	return word.ReplaceAllString(text, "$1$2"+zeroWidthSpace+"$3")
}
