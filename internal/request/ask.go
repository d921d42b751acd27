package request

import (
	"slices"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/sentence"
)

// An Ask is one piece of work that the author asks for, or reports as done.
type Ask struct {
	// Clause describes the sentence that asks. Its Text is the whole line.
	Clause sentence.Clause
	// Quote is the line as the author wrote it, with its Markdown.
	Quote string
	// Sentence is set on an ask from prose, which may be only one clause of it.
	Sentence string
	Source   Source
	// Role is that of the section that the ask is in.
	Role   Role
	Status plan.Status
	// HasBox is set if the author wrote the ask as a checkbox.
	HasBox bool
	// Details are further sentences about the ask.
	Details  []string
	Steps    []plan.Step
	Criteria []string

	// List numbers the list or paragraph that the ask is in, from 1.
	List int
	// Phase numbers the author's phases from 1. It is 0 outside any.
	Phase int
	Group Group

	// Activity is the built-in mode that fits. Mode is the same, or a custom mode that fits better.
	Activity, Mode string
	Wording        Wording
	// Terms are the stemmed words that say what the line is about.
	Terms []string

	// label is the number or id by which other lines can name the ask.
	label string
	// neededBy is the Quote of the item that lists this ask as its prerequisite.
	neededBy string
	// hasAnyBox is set if the ask or one of its steps is a checkbox.
	hasAnyBox bool
}

// Source is where an ask was found. The higher it is, the more clearly the author meant it as work.
type Source int

// The sources.
const (
	Title    Source = iota - 1 // the title, or one of its clauses
	Hint                       // prose that may ask, which is used if nothing else does
	Sentence                   // prose that asks
	Listed                     // a list of what is wanted
	Tasked                     // a checkbox, or a list under "Tasks"
)

// HasList reports whether the author broke the work down in a list.
func HasList(asks []Ask) bool {
	return slices.ContainsFunc(asks, func(a Ask) bool { return a.Source >= Listed })
}

// The values of a clause's Link that put an ask in an order.
const (
	First   = sentence.First
	Then    = sentence.Then
	Finally = sentence.Finally
)

// A Group is the heading or parent item that an ask stands under.
type Group struct {
	// Name is the heading's text, or empty if there is none. Title is the same, shortened for a task.
	Name, Title string
	// ComesFirst is set by a name such as "Prerequisites", and ComesLast by one such as "After the release".
	ComesFirst, ComesLast bool
}

// A Dependency says that one ask waits for another. Both are indexes into [Request.Asks].
type Dependency struct{ Ask, WaitsFor int }

// A Criterion is an acceptance criterion. Its other fields are as in an [Ask].
type Criterion struct {
	Text, Activity string
	Terms          []string
	// Done is set if the author has ticked it. IsWork is set if it is listed, open, and more than "The tests pass".
	Done, IsWork bool
}
