package discussion

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// Quote returns the comments as cleaned, quoted text for a model, newest first. They are
// given oldest first. Those that do not fit in maxBytes are left out and counted.
func Quote(comments []Comment, maxBytes int) string {
	if len(comments) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(sanitize.CommentsNotice + "\n\n")
	for i, c := range slices.Backward(comments) {
		role := "the issue's author"
		if c.ByWriter {
			role = "a maintainer"
		}
		// One comment gets half of the room at most, so that a long log does not push out all others.
		entry := sanitize.Line(c.Author) + " (" + role + ") wrote:\n" + sanitize.QuoteComment(shorten.ToBytes(sanitize.Clean(c.Body), maxBytes/2)) + "\n\n"
		if text.Len()+len(entry) > maxBytes {
			text.WriteString("Older comments that are left out: " + strconv.Itoa(i+1))
			break
		}
		text.WriteString(entry)
	}
	return strings.TrimSpace(text.String())
}
