package request

import (
	"cmp"
	"strings"

	"github.com/baton-action/baton/internal/language"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/shorten"
)

// Text is a request line by line, which is how the search reads it. It has what
// a plan leaves out, such as logs and the environment.
type Text struct {
	Title string
	// Language is the code of the request's language, such as "ja".
	Language string
	Lines    []Line
}

// A Line is one line of a request's body, without its list mark and checkbox.
type Line struct {
	Text string
	// InCode is set in a code block or a pasted log.
	InCode    bool
	IsHeading bool
	// IsQuoted is set in a block quote.
	IsQuoted bool
}

// Body returns the lines as one text.
func (t Text) Body() string {
	return strings.Join(lists.Map(t.Lines, func(line Line) string { return line.Text }), "\n")
}

// ParseText returns the [Text] of a request, or of its first [MaxBytes].
func ParseText(title, body string) Text {
	return parseDocument(Input{Title: shorten.Prefix(title, MaxBytes), Body: shorten.Prefix(body, MaxBytes)}).text
}

func textOf(title string, nodes []*outline.Node, links []string) Text {
	text := Text{Title: title, Lines: lists.Map(links, func(link string) Line { return Line{Text: link} })}
	var prose []string
	for n := range outline.All(nodes) {
		prose = append(prose, n.Text)
		for line := range strings.Lines(cmp.Or(n.Raw, strings.Join(n.Cells, " | "))) {
			text.Lines = append(text.Lines, Line{Text: strings.TrimSpace(line), InCode: n.Kind == outline.Code, IsHeading: n.Kind == outline.Heading, IsQuoted: n.Quoted})
		}
	}
	text.Language = language.Detect(title, prose)
	return text
}
