package comment

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/shorten"
)

// TextLines remembers an issue's text by a short digest of each line, so that
// the lines which an edit brought can be pointed out. It is an aid to a reader:
// approvals rest on [Source.Text].
type TextLines struct {
	Known []string `json:"known,omitempty"`
	New   []string `json:"new,omitempty"`
}

// maxLines is the length past which a text is not remembered.
const maxLines = 300

func lineDigest(line string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(line)))
	return base64.RawURLEncoding.EncodeToString(sum[:6])
}

// Next returns the digests of the edited text. With keepNew, the lines that were new
// stay marked as new, so that a second edit does not hide the first.
func (t TextLines) Next(text string, keepNew bool) TextLines {
	var next TextLines
	for line := range strings.Lines(text) {
		digest := lineDigest(line)
		if strings.TrimSpace(line) == "" || slices.Contains(next.Known, digest) {
			continue
		}
		if len(next.Known) == maxLines {
			return TextLines{}
		}
		next.Known = append(next.Known, digest)
		if len(t.Known) > 0 && !slices.Contains(t.Known, digest) || keepNew && slices.Contains(t.New, digest) {
			next.New = append(next.New, digest)
		}
	}
	return next
}

// Quote returns the text's new lines as a Markdown quotation, or "" if there are
// none. What GitHub would hide shows in it.
func (t TextLines) Quote(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if len(t.New) > 0 && slices.Contains(t.New, lineDigest(line)) {
			if len(lines) == maxListItems {
				lines = append(lines, "> …")
				break
			}
			lines = append(lines, "> "+item(shorten.ToChars(strings.TrimSpace(line), 400)))
		}
	}
	return strings.Join(lines, "\n>\n")
}
