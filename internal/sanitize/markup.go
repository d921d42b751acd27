package sanitize

import (
	"regexp"
	"slices"
	"strings"
)

// linkTitle matches a title in any of Markdown's three kinds of quotes.
const linkTitle = `(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\((?:\\.|[^()\\])*\))`

var (
	imageAlt    = regexp.MustCompile(`!\[(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*\]([(\[])`)
	inlineTitle = regexp.MustCompile(`\]\((\s*(?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+))\s+` + linkTitle + `\s*\)`)
	// A definition's title is how Markdown comments are written: [//]: # (text).
	definitionTitle = regexp.MustCompile(`(?m)\]:([ \t]*\S+)\s+` + linkTitle + `[ \t]*$`)
	numericEntity   = regexp.MustCompile(`&#(?:[0-9]{1,8}|[xX][0-9a-fA-F]{1,8});`)
)

// dropHiddenMarkup removes the parts of Markdown and HTML that a page does not show.
func dropHiddenMarkup(text string) string {
	text = imageAlt.ReplaceAllString(dropAttributes(dropComments(text)), "![]$1")
	return definitionTitle.ReplaceAllString(inlineTitle.ReplaceAllString(text, "]($1)"), "]:$1")
}

// dropComments removes HTML comments. One that is never closed hides the rest of
// the page if it starts a line, and is plain text otherwise.
func dropComments(text string) string {
	var kept strings.Builder
	for {
		before, after, opened := strings.Cut(text, "<!--")
		_, rest, closed := strings.Cut(after, "-->")
		if !opened || !closed {
			break
		}
		kept.WriteString(before)
		text = rest
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t>-*+"), "<!--") {
			break
		}
		kept.WriteString(line)
	}
	return kept.String()
}

const htmlSpace = " \t\n"

// dropAttributes removes from HTML tags the attributes that carry unseen text.
// It reads a tag as leniently as a browser does.
func dropAttributes(text string) string {
	var kept strings.Builder
	for {
		i := strings.IndexByte(text, '<')
		if i < 0 {
			return kept.String() + text
		}
		kept.WriteString(text[:i+1])
		text = text[i+1:]
		if text == "" || text[0]|0x20 < 'a' || text[0]|0x20 > 'z' {
			continue
		}
		for text != "" && text[0] != '>' {
			name, rest := cutAttribute(text)
			if !holdsText(strings.ToLower(name)) {
				kept.WriteString(text[:len(text)-len(rest)])
			}
			text = rest
		}
	}
}

// cutAttribute reads one attribute, with the space before it and its value.
func cutAttribute(tag string) (name, rest string) {
	start := strings.TrimLeft(tag, htmlSpace+"/")
	rest = skipUntil(start, htmlSpace+"/=>")
	name = start[:len(start)-len(rest)]
	value, assigned := strings.CutPrefix(strings.TrimLeft(rest, htmlSpace), "=")
	if !assigned {
		return "", rest
	}
	value = strings.TrimLeft(value, htmlSpace)
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		if _, after, closed := strings.Cut(value[1:], value[:1]); closed {
			return name, after
		}
	}
	return name, skipUntil(value, htmlSpace+">")
}

func skipUntil(text, stops string) string {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return text[i:]
	}
	return ""
}

func holdsText(attribute string) bool {
	return slices.Contains([]string{"alt", "title", "placeholder"}, attribute) || strings.HasPrefix(attribute, "aria-") || strings.HasPrefix(attribute, "data-")
}
