// Package request reads what an author wrote, and says what it asks for.
//
// [Parse] turns text into a [Document]: package
// outline gives its blocks, section.go nests them, role.go gives each section a
// [Role], and residue.go drops what a template left behind. [Document.Content]
// then gathers asks from lists (use.go, list.go, item.go), tables and prose, and
// choose.go settles which of them are the work. Package sentence says what each
// line does, and all the words are in package lexicon.
//
// The kind of request changes how it reads (a numbered list in a bug report is
// a way to reproduce it), so the planner decides that between the two steps.
package request

import (
	"errors"
	"fmt"
)

// MaxBytes bounds a request. GitHub's largest issue body is a quarter of it.
const MaxBytes = 1 << 20

var (
	// ErrTooLarge is returned for a request past [MaxBytes].
	ErrTooLarge = fmt.Errorf("the request is larger than the limit of %d MiB: shorten it, or link to logs instead of pasting them", MaxBytes>>20)
	// ErrEmpty is returned for a request in which nothing is visible.
	ErrEmpty = errors.New("the request is empty: give a title or a body")
)

// Input is an issue, a pull request or a task given as text.
type Input struct {
	// Title may be empty, and is then taken from the Body. So may the Body.
	Title, Body string
	// IssueType, and then Labels, decide the kind before the text does.
	Labels    []string
	IssueType string
	// PullRequest makes what the Body describes count as done.
	PullRequest bool
	// Templates are the repository's, from [Templates]. Their lines are not the author's.
	Templates []string
}

// A Request is an [Input] that has been read.
type Request struct {
	Input    Input
	Document *Document
	// Text is the request line by line, for the search.
	Text Text
}

// Parse reads a request.
func Parse(in Input) (*Request, error) {
	if len(in.Title) > MaxBytes || len(in.Body) > MaxBytes {
		return nil, ErrTooLarge
	}
	doc := parseDocument(in.Title, in.Body, in.Templates)
	if doc.Title == "" {
		return nil, ErrEmpty
	}
	return &Request{Input: in, Document: doc, Text: doc.Text}, nil
}
