package comment

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// zeroWidthSpace stops a mention from notifying anyone, and a workflow's contains() from
// finding "@claude". A code span stops only the first, so it is put into those too.
const zeroWidthSpace = "\u200b"

var (
	mentionDisabler = strings.NewReplacer("@", "@"+zeroWidthSpace, "<!--", "<"+zeroWidthSpace+"!--", "-->", "--"+zeroWidthSpace+">",
		"##[", "##"+zeroWidthSpace+"[")
	referenceDisabler = strings.NewReplacer("#", "#"+zeroWidthSpace, "GH-", "GH-"+zeroWidthSpace, "gh-", "gh-"+zeroWidthSpace,
		"www.", "www"+zeroWidthSpace+".", ": //", ":"+zeroWidthSpace+"//")
	escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`,
		"|", `\|`, "$", `\$`, "&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@"+zeroWidthSpace)
	unescaper = strings.NewReplacer(`\\`, `\`, "\\`", "`", `\*`, "*", `\_`, "_", `\[`, "[", `\]`, "]", `\~`, "~",
		`\|`, "|", `\$`, "$", "&amp;", "&", "&lt;", "<", "&gt;", ">", "<", "", ">", "")
)

// Text returns someone's words as Markdown for use within a line. Code spans,
// web addresses and #123 references work as written; nothing else has any effect.
func Text(s string) string {
	var b strings.Builder
	parts := splitSpans(sanitize.Line(s))
	for i, part := range parts {
		if i%2 == 1 {
			if endsInAddress(parts[i-1]) {
				b.WriteString(" ")
			}
			b.WriteString("`" + mentionDisabler.Replace(part) + "`")
		} else {
			b.WriteString(strings.Join(lists.Map(strings.Split(part, " "), escapeWord), " "))
		}
	}
	return b.String()
}

// endsInAddress reports whether GitHub may read the text's last word as a web address. Such
// a link would take in the backtick after it, and the code span's content would be markup.
func endsInAddress(text string) bool {
	word := strings.ToLower(text[strings.LastIndexByte(text, ' ')+1:])
	return strings.Contains(word, "www.") || strings.Contains(word, "://")
}

// unlinked is [Text] for words from another thread. Its references and addresses stay plain
// text, so that the comment leaves no cross-reference where they lead.
func unlinked(s string) string {
	return referenceDisabler.Replace(Text(strings.ReplaceAll(s, "://", ": //")))
}

// item is [Text] for the start of a line. It also escapes a leading list or heading mark.
func item(s string) string {
	text := Text(s)
	digits := len(text) - len(strings.TrimLeftFunc(text, unicode.IsDigit))
	rest := text[digits:]
	switch {
	case digits > 0 && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")):
		return text[:digits] + `\` + rest
	case digits == 0 && rest != "" && strings.ContainsRune("-+=#:/", rune(rest[0])):
		return `\` + text
	}
	return text
}

// splitSpans cuts text at its backticks, so that the odd parts are code. If the
// backticks are unpaired or doubled, the whole text is prose.
func splitSpans(text string) []string {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 || strings.Contains(text, "``") {
		return []string{text}
	}
	return parts
}

// escapeWord puts a web address in angle brackets, since a backslash inside a
// bare one would become part of it.
func escapeWord(word string) string {
	start := strings.Index(word, "https://")
	if start < 0 {
		start = strings.Index(word, "http://")
	}
	if start < 0 {
		return escaper.Replace(word)
	}
	address := word[start:]
	if end := strings.IndexFunc(address, func(r rune) bool { return r > '~' || strings.ContainsRune("<>`\\\"[]", r) }); end >= 0 {
		address = address[:end]
	}
	address = strings.TrimRight(address, ".,;:!?)-")
	return escaper.Replace(word[:start]) + "<" + strings.ReplaceAll(address, "@", "%40") + ">" + escapeWord(word[start+len(address):])
}

// unescape undoes [Text].
func unescape(markdown string) string {
	var b strings.Builder
	for i, part := range splitSpans(strings.ReplaceAll(markdown, zeroWidthSpace, "")) {
		if i%2 == 1 {
			b.WriteString("`" + part + "`")
		} else {
			b.WriteString(unescaper.Replace(part))
		}
	}
	return b.String()
}

// Code returns a name or a command as a code span.
func Code(s string) string {
	s = mentionDisabler.Replace(sanitize.Line(s))
	if strings.Contains(s, "`") {
		return "<code>" + escaper.Replace(s) + "</code>"
	}
	if s == "" {
		return ""
	}
	return "`" + s + "`"
}

// Excerpt is [Code] for text of any length.
func Excerpt(s string) string { return Code(shorten.ToChars(strings.TrimSpace(s), 120)) }

// escapePath makes a file's path or a branch's name safe in a link's address.
func escapePath(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.QueryEscape(part), "+", "%20")
		if part == ".." {
			parts[i] = "_" // a browser would climb out of the repository
		}
	}
	return strings.Join(parts, "/")
}
