package comment

import "fmt"

// A Reply is the hidden part of a comment that answers a command.
type Reply struct {
	// To identifies the command, so that a re-run does not answer it again.
	To string
	// Shown is the digest of the text, if the reply drew a writer's
	// attention to a change in it. A later command on that text is deliberate.
	Shown string
}

// Render returns the reply's comment, with the Markdown as its visible part.
func (r Reply) Render(markdown string) string {
	fields := r.To
	if r.Shown != "" {
		fields += " " + r.Shown
	}
	return fmt.Sprintf("%s v%d %s -->\n%s", replyMarker, formatVersion, fields, markdown)
}

// ParseReply reads a reply's comment.
func ParseReply(body string) (Reply, bool) {
	fields, err := hidden(replyMarker, body)
	if err != nil || len(fields) == 0 {
		return Reply{}, false
	}
	fields = append(fields, "")
	return Reply{To: fields[0], Shown: fields[1]}, true
}
