package slash

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
)

// Find returns the commands in a comment: the lines that start with the trigger, in any
// letter case, and that are the words of the comment's own author. See [ownLineStarts]
// and [withoutQuotedMail] for what is not.
func Find(body, trigger string) []Command {
	commands, _ := split(body, trigger)
	if len(commands) > MaxCommands {
		return []Command{{Line: commands[0].Line + " …", Wrong: true, Passed: Limit{"commands", MaxCommands}}}
	}
	return commands
}

// MayEdit reports whether a line of the comment starts like a command that edits the plan. It
// does not parse the Markdown, so it is cheap enough for everyone's comments.
func MayEdit(body, trigger string) bool {
	return slices.ContainsFunc(splitLines(body), func(line string) bool {
		text, ok := cutTrigger(line, trigger)
		if !ok {
			return false
		}
		form, _ := Parse(text).Form()
		return form.Edits
	})
}

// IsBareCommand reports whether the comment is one line with a command that has no guidance.
func IsBareCommand(body, trigger string) bool {
	text, ok := cutTrigger(strings.TrimSpace(body), trigger)
	command := Parse(text)
	return ok && !strings.Contains(text, "\n") && (!command.StartsAgent() || command.Text == "")
}

func splitLines(body string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(body, "\ufeff")), "\n")
}

// Prose returns what a comment says besides its commands, without the mail that it answers.
// The guidance of a command for the agent counts as prose.
func Prose(body, trigger string) string {
	_, prose := split(body, trigger)
	return strings.TrimSpace(strings.Join(prose, "\n"))
}

// split divides a comment into its commands and its other lines.
func split(body, trigger string) (commands []Command, prose []string) {
	lines := withoutQuotedMail(splitLines(body))
	starts, passed := commandLines(lines, trigger)
	if passed.Max > 0 {
		return []Command{{Wrong: true, Passed: passed}}, lines
	}
	read := 0
	for i, start := range starts {
		following := lines[start+1:]
		if i+1 < len(starts) {
			following = lines[start+1 : starts[i+1]]
		}
		text, _ := cutTrigger(lines[start], trigger)
		prose, read = append(prose, lines[read:start]...), start+1
		command := Parse(text)
		if form, _ := command.Form(); form.following != nil {
			following = following[:form.following(following)]
			command, read = Parse(text+"\n"+strings.Join(following, "\n")), read+len(following)
		}
		if command.StartsAgent() {
			prose = append(prose, command.Text)
		}
		commands = append(commands, command)
	}
	return commands, append(prose, lines[read:]...)
}

// commandLines returns the indexes of the lines that start a command, or the limit that the
// comment's Markdown is past.
func commandLines(lines []string, trigger string) (indexes []int, passed Limit) {
	var source []byte
	offsets := map[int]int{}
	isUnderQuote := false
	for i, line := range lines {
		// Markdown ends a quote after a heading or an empty ">", but a mail program may have wrapped the line.
		text := foldLine(line)
		isUnderQuote = isQuoted(text) || isUnderQuote && text != "" && !markdown.OpensFence(text) && !strings.HasPrefix(text, "</")
		if _, ok := cutTrigger(line, trigger); ok && !isUnderQuote {
			indexes, offsets[i] = append(indexes, i), len(source)+len(line)-len(strings.TrimLeft(line, " "))
		}
		if quote, ok := strings.CutPrefix(line, "＞"); ok { // Japanese mail programs quote with this.
			line = ">" + quote
		}
		source = append(source, line+"\n"...)
	}
	if len(indexes) == 0 {
		return nil, Limit{} // Most comments need not be parsed.
	}
	if passed := passedMarkupLimit(source); passed.Max > 0 {
		return nil, passed
	}
	isOwn := ownLineStarts(source)
	return lists.Filter(indexes, func(i int) bool { return isOwn[offsets[i]] }), Limit{}
}

// FromInput reads a command that a workflow gives, with or without the trigger.
func FromInput(text, trigger string) Command {
	text = strings.TrimSpace(text)
	if rest, ok := cutTrigger(text, trigger); ok {
		text = rest
	}
	return Parse(text)
}

// cutTrigger returns what follows the trigger, if the line starts with it and is not indented as code is.
func cutTrigger(line, trigger string) (string, bool) {
	const codeIndent = "    "
	text := strings.TrimLeftFunc(line, func(r rune) bool { return unicode.Is(unicode.Zs, r) })
	if strings.HasPrefix(line, codeIndent) || len(text) < len(trigger) || !strings.EqualFold(text[:len(trigger)], trigger) {
		return "", false
	}
	rest := text[len(trigger):]
	next, size := utf8.DecodeRuneInString(rest)
	if next == ':' || next == '：' {
		return rest[size:], true
	}
	return rest, rest == "" || unicode.IsSpace(next)
}
