package slash

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/markdown"
)

// MaxCommands bounds the commands in one comment. Past it the comment is one
// wrong command, so that no part of it is dropped in silence.
const MaxCommands = 100

// Find returns the commands in a comment: the lines that start with the
// trigger, in any letter case, outside quotes, code and HTML comments.
func Find(body, trigger string) []Command {
	var commands []Command
	var block verbatim
	unread := strings.TrimPrefix(body, "\ufeff")
	for line := range strings.Lines(unread) {
		if unread = unread[len(line):]; block.covers(line) {
			continue
		}
		block.open(line)
		block.span = block.span && paragraphHasBacktick(unread)
		rest, ok := cutTrigger(line, trigger)
		if !ok {
			continue
		}
		block.span = false // a stray backtick in one command must not swallow the next
		if len(commands) == MaxCommands {
			return []Command{{Line: commands[0].Line + " …", Wrong: true}}
		}
		commands = append(commands, Parse(rest))
	}
	return commands
}

// FromInput reads a command that a workflow gives, with or without the trigger.
func FromInput(text, trigger string) Command {
	text = strings.TrimSpace(text)
	if rest, ok := cutTrigger(text, trigger); ok {
		text = rest
	}
	return Parse(text)
}

func cutTrigger(line, trigger string) (string, bool) {
	const codeIndent = 4
	text := strings.TrimLeft(line, " ")
	if len(line)-len(text) >= codeIndent || len(text) < len(trigger) || !strings.EqualFold(text[:len(trigger)], trigger) {
		return "", false
	}
	rest := text[len(trigger):]
	next, _ := utf8.DecodeRuneInString(rest)
	return rest, rest == "" || unicode.IsSpace(next)
}

// verbatim follows the stretches of a comment in which a line is not the
// writer speaking.
type verbatim struct {
	fence markdown.Fence
	until string // what closes an HTML element or comment
	span  bool   // a code span is open, until its backtick or the paragraph's end
}

// covers reports whether the line is within a stretch, and notes its end.
func (v *verbatim) covers(line string) bool {
	text := strings.TrimSpace(line)
	switch {
	case v.fence.IsOpen():
		v.fence.Next(line)
	case v.until != "":
		if _, after, closed := strings.Cut(strings.ToLower(text), v.until); closed {
			v.until = ""
			v.open(after)
		}
	case v.span && !markdown.OpensFence(text):
		v.span = text != "" && strings.Count(text, "`")%2 == 0
	default:
		v.span = false
		return false
	}
	return true
}

// open notes a stretch that the line begins and does not end.
func (v *verbatim) open(line string) {
	text := strings.ToLower(strings.TrimSpace(line))
	if strings.HasPrefix(text, ">") {
		return
	}
	if v.fence.Next(text) == markdown.OpeningFence {
		return
	}
	var prose strings.Builder
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		prose.WriteString(parts[i])
	}
	for _, pair := range [][2]string{{"<!--", "-->"}, {"<pre", "</pre>"}, {"<code", "</code>"}, {"<blockquote", "</blockquote>"}} {
		if lastOpening(prose.String(), pair[0]) > strings.LastIndex(prose.String(), pair[1]) {
			v.until = pair[1]
			return
		}
	}
	v.span = len(parts)%2 == 0
}

// lastOpening finds a comment's start, or a whole tag name: "<pre", not "<preview".
func lastOpening(text, start string) int {
	if start == "<!--" {
		return strings.LastIndex(text, start)
	}
	return max(strings.LastIndex(text, start+">"), strings.LastIndex(text+" ", start+" "))
}

// paragraphHasBacktick reports whether one comes before the first blank line.
func paragraphHasBacktick(text string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" || strings.Contains(line, "`") {
			return strings.Contains(line, "`")
		}
	}
	return false
}
