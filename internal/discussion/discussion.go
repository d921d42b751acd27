// Package discussion holds the comments on an issue that count for its plan: those of
// the author and of people with write access.
package discussion

import "time"

// A Comment is one comment by the author or by a writer. Its body is untrusted.
type Comment struct {
	Author string `json:"author"`
	// ByWriter is set if the comment's author has write access.
	ByWriter bool      `json:"by_writer,omitempty"`
	Body     string    `json:"body"`
	URL      string    `json:"url,omitempty"`
	At       time.Time `json:"at,omitzero"`
}
