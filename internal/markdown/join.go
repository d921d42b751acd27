package markdown

import (
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), separator)
}

// Paragraphs joins the blocks that are not empty, with a blank line between them.
func Paragraphs(blocks ...string) string { return Join("\n\n", blocks...) }
