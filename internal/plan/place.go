package plan

import (
	"strconv"
	"strings"
)

// The limits on places.
const (
	// MaxPlaceLines is the length of the longest place.
	MaxPlaceLines = 80
	// MaxPlaces is how many places a plan or a task has at most.
	MaxPlaces = 3
)

// A Place is a function, a method or another stretch of code that a request points to.
type Place struct {
	// Path is relative to the repository's root, with forward slashes.
	Path string `json:"path"`
	// Start and End are the first and the last line, counted from 1.
	Start int `json:"start"`
	End   int `json:"end"`
	// Name is empty for code outside any definition.
	Name string `json:"name,omitempty"`
	// Reason continues a sentence that starts with the place, such as
	// `raises "unknown codec", which the issue quotes`. It is empty for the place where a review starts, if there is no more to say.
	Reason string `json:"reason"`
}

// Lines returns the range of lines, such as "41-58", or "41" for a single line.
func (p Place) Lines() string {
	if p.End <= p.Start {
		return strconv.Itoa(p.Start)
	}
	return strconv.Itoa(p.Start) + "-" + strconv.Itoa(p.End)
}

// String describes the place in plain text, such as "src/flags.py:41-58 `parse_flags` raises an error".
func (p Place) String() string {
	text := p.Path + ":" + p.Lines()
	if p.Name != "" {
		text += " `" + p.Name + "`"
	}
	return strings.TrimSpace(text + " " + p.Reason)
}

// Related is an issue, a pull request or a commit that has to do with the request.
type Related struct {
	Kind RelatedKind `json:"kind"`
	// URL is empty for a commit of a checkout that has no remote on GitHub.
	URL   string `json:"url"`
	Title string `json:"title"`
	// Reason is a phrase without a capital or a full stop, such as "has the same error"
	// or "last changed flags.py, after the 3.1.3 that worked".
	Reason string `json:"reason"`
	// Number is that of an issue or a pull request, and Commit the hash of a change.
	Number int    `json:"number,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Closed is set for an issue that is closed.
	Closed bool `json:"closed,omitempty"`
	// Path names the file of the place that a commit or a pull request changed.
	Path string `json:"path,omitempty"`
	// Background is set for a place's last change if nothing else connects it with the request.
	Background bool `json:"background,omitempty"`
}

// RelatedKind says what a [Related] is.
type RelatedKind string

// The kinds of related item.
const (
	RelatedIssue  RelatedKind = "issue"
	RelatedPull   RelatedKind = "pull"
	RelatedCommit RelatedKind = "commit"
)
