package outline

import (
	"html"
	"strings"
)

// MaxLine is how many bytes of a line are read for inline marks, and so bounds
// the search for the mark that closes one. The rest of the line is left as it is.
const MaxLine = 2000

// Plain returns a line without emphasis, images, tags and link targets. It
// keeps code spans, and removes words that are struck through.
func Plain(raw string) string {
	return strings.Join(strings.Fields(rewrite(raw, "`\\![<*_~&", inline)), " ")
}

// withoutHiddenText returns a line as it was written, but without the words that
// the page does not show: an image's text, a link's title and a tag's attributes.
func withoutHiddenText(raw string) string {
	return strings.TrimSpace(rewrite(raw, "`![<", func(s string, _, afterSpace bool) (string, int) {
		label, size := link(s)
		if size == 0 {
			return inline(s, false, afterSpace)
		}
		target, _, _ := strings.Cut(s[len(label)+len("[]("):size-1], " ")
		return "[" + withoutHiddenText(label) + "](" + target + ")", size
	}))
}

// rewrite replaces what starts at each of the marks with what read makes of it.
func rewrite(raw, marks string, read func(s string, afterWord, afterSpace bool) (string, int)) string {
	var b strings.Builder
	for i := 0; ; {
		next := strings.IndexAny(raw[i:], marks)
		if next < 0 {
			return b.String() + raw[i:]
		}
		b.WriteString(raw[i : i+next])
		i += next
		text, size := read(raw[i:min(len(raw), i+MaxLine)], i > 0 && isAlnum(raw[i-1]), i == 0 || raw[i-1] == ' ')
		b.WriteString(text)
		i += size
	}
}

// inline reads the mark at the start of s, and returns what a reader sees of it.
func inline(s string, afterWord, afterSpace bool) (seen string, size int) {
	switch s[0] {
	case '`':
		size = codeSpan(s)
		return s[:size], size
	case '\\':
		if len(s) > 1 && strings.IndexByte("\\`*_[]()<>#|~.!-", s[1]) >= 0 {
			return s[1:2], 2
		}
	case '!':
		if _, size = link(s[1:]); size > 0 {
			return "", size + 1
		}
	case '[':
		if label, size := link(s); size > 0 {
			return Plain(label), size
		}
	case '<':
		return tag(s, afterSpace)
	case '&':
		if end := strings.IndexByte(s[:min(len(s), 8)], ';'); end > 0 && s[1] != '#' {
			return html.UnescapeString(s[:end+1]), end + 1
		}
	case '~':
		if inner, ok := strings.CutPrefix(s, "~~"); ok && strings.Contains(inner, "~~") {
			return "", strings.Index(inner, "~~") + 4
		}
	default:
		return emphasis(s, afterWord)
	}
	return s[:1], 1
}

// emphasis drops a run of * or _ only together with the run that closes it, so that
// _private, test_* and **/*.go keep their characters.
func emphasis(s string, afterWord bool) (seen string, size int) {
	rest := strings.TrimLeft(s, s[:1])
	mark := s[:len(s)-len(rest)]
	inner, _, _ := strings.Cut(rest, mark) // As one word, __init__ is far more common than bold.
	if afterWord || mark == "__" && !strings.Contains(inner, " ") || strings.IndexAny(rest, " ./,)") == 0 {
		return mark, len(mark)
	}
	for i := 0; i < len(rest); i++ {
		if rest[i] == '`' {
			i += codeSpan(rest[i:]) - 1
		} else if after, ok := strings.CutPrefix(rest[i:], mark); ok && closesEmphasis(rest[i-1], mark, after) {
			return Plain(rest[:i]), i + 2*len(mark)
		} else if ok && rest[i-1] == ' ' && !strings.HasPrefix(after, mark) {
			break // Another run opens here.
		}
	}
	return mark, len(mark)
}

func closesEmphasis(before byte, mark, after string) bool {
	endsLabel := mark == "**" && (before == ':' || before > '~') // **Note:**text
	continuesName := strings.IndexAny(after, "*_") == 0 || after != "" && isAlnum(after[0]) && !endsLabel
	endsNameOrGlob := strings.IndexByte(" /", before) >= 0 || len(mark) == 1 && strings.IndexByte("_*", before) >= 0
	return !continuesName && !endsNameOrGlob
}

// codeSpan returns the length of the span at the start of s, or of its opening
// backticks if nothing closes them.
func codeSpan(s string) int {
	ticks := len(s) - len(strings.TrimLeft(s, "`"))
	if end := strings.Index(s[ticks:], s[:ticks]); end >= 0 {
		return 2*ticks + end
	}
	return ticks
}

func link(s string) (label string, size int) {
	if !strings.HasPrefix(s, "[") {
		return "", 0
	}
	end := strings.IndexAny(s[1:], "[]") + 1
	if end == 0 || !strings.HasPrefix(s[end:], "](") {
		return "", 0
	}
	closing := strings.IndexByte(s[end:], ')')
	if closing < 0 {
		return "", 0
	}
	return s[1:end], end + closing + 1
}

// tag drops HTML that only formats, and keeps the likes of <path> and List<T>. It also keeps
// a tag that stands as a word and that the line does not close, as in "Support <table> here".
func tag(s string, afterSpace bool) (seen string, size int) {
	name, size := tagAt(s)
	standsAsWord := afterSpace && size == len(name)+len("<>") && (size == len(s) || strings.IndexByte(" ,.:;)?", s[size]) >= 0)
	switch {
	case name == "http", name == "https":
		return s[1 : size-1], size
	case standsAsWord && name != "br" && !strings.Contains(s, "</"+name):
		return s[:size], size
	}
	switch name {
	case "code", "kbd", "tt":
		return "`", size
	case "br", "p", "div", "td", "th", "tr", "hr":
		return " ", size
	}
	if marks().Tags[name] || name != "" && strings.Contains(s[:size], "=") {
		return "", size
	}
	return "<", 1
}

// tagAt returns the name and length of the tag that starts s, if one does.
func tagAt(s string) (name string, size int) {
	end := strings.IndexByte(s[:min(len(s), MaxLine)], '>')
	if end < 0 || s[0] != '<' {
		return "", 0
	}
	if inner := s[1:end]; strings.Contains(inner, "<") && !strings.Contains(inner, "=") { // "a<b and <c>"
		return "", 0
	}
	name = strings.TrimPrefix(s[1:end], "/")
	n := 0
	for n < len(name) && isAlnum(name[n]) {
		n++
	}
	if n < len(name) && strings.IndexByte(" /:", name[n]) < 0 {
		return "", 0
	}
	return strings.ToLower(name[:n]), end + 1
}

func isAlnum(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }
