// Package slash reads the commands that people give Baton in comments, such as
// "/baton done T3".
//
// It only parses. To add a command, add a line to the table here, its help line
// to the message catalogues, and what it does to package thread.
package slash

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// Verb is the first word of a command.
type Verb string

// The verbs.
const (
	Add    Verb = "add"
	Done   Verb = "done"
	Help   Verb = "help"
	Mode   Verb = "mode"
	Plan   Verb = "plan"
	Refine Verb = "refine"
	Run    Verb = "run"
	Skip   Verb = "skip"
	Split  Verb = "split"
)

// MaxText bounds the text of a command, in characters.
const MaxText = 4000

// A Command is one line of a comment.
type Command struct {
	Verb Verb
	// Tasks are ids, in their usual form whatever was typed.
	Tasks []string
	// Text is what add adds, the mode that mode sets, or refine's guidance.
	Text string
	// Line is the command as typed, without the trigger.
	Line string
	// Wrong is set if the verb is unknown or the rest does not suit it.
	Wrong bool
}

// A Form says how a verb is used and by whom.
type Form struct {
	Verb Verb
	// Arguments is how help shows them.
	Arguments string
	// Edits is set if the command only edits the plan. Such a command is carried
	// out by a later run if its own was dropped.
	Edits bool
	// Author is set if the author may give it, as writers may give any.
	Author bool
	read   func(c *Command, rest string) bool
}

// Usage returns the command with its arguments, such as "mode T2 MODE".
func (f Form) Usage() string { return strings.TrimSpace(string(f.Verb) + " " + f.Arguments) }

// Forms lists every command, in the order of the help.
func Forms() []Form {
	return []Form{
		{Verb: Plan, Author: true, read: readNothing},
		{Verb: Add, Arguments: "TEXT", Edits: true, read: func(c *Command, rest string) bool { return readText(c, rest) && rest != "" }},
		{Verb: Done, Arguments: "T3", Edits: true, read: readTasks},
		{Verb: Skip, Arguments: "T3", Edits: true, read: readTasks},
		{Verb: Mode, Arguments: "T3 code", Edits: true, read: readMode},
		{Verb: Split, read: readNothing},
		{Verb: Refine, Arguments: "[GUIDANCE]", read: readText},
		{Verb: Run, Arguments: "[T3]", read: func(c *Command, rest string) bool { return rest == "" || readTasks(c, rest) && len(c.Tasks) == 1 }},
		{Verb: Help, Author: true, read: func(*Command, string) bool { return true }},
	}
}

// Form returns the form of the command's verb, and false if it has none.
func (c Command) Form() (Form, bool) {
	form := lists.Find(Forms(), func(f Form) bool { return f.Verb == c.Verb })
	return *cmp.Or(form, &Form{}), form != nil
}

// Edits reports whether the command is a well-formed edit of the plan.
func (c Command) Edits() bool {
	form, _ := c.Form()
	return form.Edits && !c.Wrong
}

// StartsAgent reports whether the command asks for the agent.
func (c Command) StartsAgent() bool { return c.Verb == Run || c.Verb == Refine }

// Parse reads a command without its trigger. An empty one asks for help.
func Parse(line string) Command {
	line = strings.TrimSpace(line)
	verb, rest := line, ""
	if at := strings.IndexFunc(line, unicode.IsSpace); at >= 0 {
		verb, rest = line[:at], strings.TrimSpace(line[at:])
	}
	c := Command{Verb: Verb(strings.ToLower(strings.TrimRight(verb, ".:!。"))), Line: line}
	if line == "" {
		c.Verb = Help
	}
	form, known := c.Form()
	c.Wrong = !known || !form.read(&c, rest)
	return c
}

func readNothing(_ *Command, rest string) bool { return rest == "" }

func readText(c *Command, rest string) bool {
	c.Text = rest
	return utf8.RuneCountInString(rest) <= MaxText
}

func readTasks(c *Command, rest string) bool {
	for _, word := range strings.FieldsFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '、' }) {
		id, ok := plan.ParseID(strings.Trim(word, "*`.。"))
		if !ok {
			return false
		}
		c.Tasks = append(c.Tasks, id)
	}
	return len(c.Tasks) > 0
}

func readMode(c *Command, rest string) bool {
	words := strings.Fields(rest)
	if len(words) < 2 {
		return false
	}
	c.Text = strings.Trim(words[len(words)-1], "`.")
	return readTasks(c, strings.Join(words[:len(words)-1], " "))
}
