package comment

import (
	"fmt"

	"github.com/baton-action/baton/internal/shorten"
)

// A Reply is the hidden part of a comment that answers a command.
type Reply struct {
	// To identifies the command, so that a re-run does not answer it again.
	To string
	// Shown is a digest of the text, if the reply warned a writer that it had
	// changed. A later command on that text is deliberate.
	Shown string
	// Refused says that the command's author had no write access. The command stays refused
	// if they get it later.
	Refused bool
}

const refusedField = "refused"

// Render returns the reply's comment, with the Markdown as its visible part.
func (r Reply) Render(markdown string) string {
	fields := r.To
	if r.Refused {
		fields += " " + refusedField
	} else if r.Shown != "" {
		fields += " " + r.Shown
	}
	return fmt.Sprintf("%s v%d %s -->\n%s", replyMarker, formatVersion, fields, markdown)
}

// Verbatim returns someone's text as a code block of at most maxBytes, in which it has no effect.
func Verbatim(text string, maxBytes int) string {
	// The text is cut afterwards, since disabling mentions and commands makes the text longer.
	return fenced("text", shorten.ToBytes(disableInCode(text), maxBytes))
}

// ParseReply reads a reply's comment.
func ParseReply(body string) (Reply, bool) {
	fields, err := markerFields(replyMarker, body)
	if err != nil || len(fields) == 0 {
		return Reply{}, false
	}
	if fields = append(fields, ""); fields[1] == refusedField {
		return Reply{To: fields[0], Refused: true}, true
	}
	return Reply{To: fields[0], Shown: fields[1]}, true
}
