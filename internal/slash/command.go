// Package slash reads the commands that people give Baton in comments, such as
// "/baton done T3".
//
// It only parses. To add a command, add a line to the table here, its help line
// to the message catalogues, and what it does to package thread.
package slash

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
)

// Verb is the first word of a command.
type Verb string

// The verbs.
const (
	Add    Verb = "add"
	After  Verb = "after"
	Done   Verb = "done"
	Edit   Verb = "edit"
	Help   Verb = "help"
	Mode   Verb = "mode"
	Plan   Verb = "plan"
	Refine Verb = "refine"
	Remove Verb = "remove"
	Run    Verb = "run"
	Skip   Verb = "skip"
	Split  Verb = "split"
)

// A Limit is a bound that a command can pass.
type Limit struct {
	// Name says what is counted, and Max how many are allowed.
	Name string
	Max  int
}

const (
	// MaxText bounds the text of a command, in characters.
	MaxText = 4000
	// MaxCommands bounds the commands in one comment. Past it the comment is one
	// wrong command, so that no part of it is dropped in silence.
	MaxCommands = 100
)

// A Command is a line of a comment, with the following lines that belong to it.
type Command struct {
	Verb Verb
	// Tasks are ids, in their usual form whatever was typed. For after, the first is the
	// task that waits.
	Tasks []string
	// Implied are the ids, of Tasks or of an item's After, that lie inside a range and
	// were not typed. The plan may lack them.
	Implied []string
	// Text is edit's title, the mode that mode sets, skip's reason, or the guidance for the agent.
	Text string
	// Items are the tasks that add adds.
	Items []Item
	// Line is the command as typed, without the trigger.
	Line string
	// Wrong is set if the verb is unknown or the rest does not suit it.
	Wrong bool
	// Passed is set on a command that is wrong because it is past a limit.
	Passed Limit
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
	// following returns how many of the lines after the command's own belong to it. Nil means none.
	following func(lines []string) int
	read      func(c *Command, rest string) bool
}

// Usage returns the command with its arguments, such as "mode T2 MODE".
func (f Form) Usage() string { return strings.TrimSpace(string(f.Verb) + " " + f.Arguments) }

// Forms lists every command, in the order of the help.
func Forms() []Form {
	return []Form{
		{Verb: Plan, Author: true, read: readNothing},
		{Verb: Add, Arguments: "TEXT", Edits: true, following: paragraphAndList, read: readItems},
		{Verb: Edit, Arguments: "T2 TEXT", Edits: true, following: restOfParagraph, read: readEdit},
		{Verb: Remove, Arguments: "T2", Edits: true, read: readTasks},
		{Verb: After, Arguments: "T3 T1 T2", Edits: true, read: readAfter},
		{Verb: Done, Arguments: "T3", Edits: true, read: readTasks},
		{Verb: Skip, Arguments: "T3 [REASON]", Edits: true, following: restOfParagraph, read: readTasksAndText},
		{Verb: Mode, Arguments: "T3 code", Edits: true, read: readMode},
		{Verb: Split, read: readNothing},
		{Verb: Refine, Arguments: "[GUIDANCE]", following: allLines, read: readText},
		{Verb: Run, Arguments: "[T3] [GUIDANCE]", following: allLines, read: readRun},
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
func Parse(text string) Command {
	text = strings.TrimSpace(sanitize.Visible(text))
	verb, rest := text, ""
	if at := strings.IndexFunc(text, endsVerb); at >= 0 {
		// A line break stays, since what follows it is not on the command's own line.
		verb, rest = text[:at], strings.TrimLeftFunc(strings.TrimLeft(text[at:], colons), isBlank)
	}
	c := Command{Verb: Verb(strings.ToLower(strings.TrimRight(norm.NFKC.String(verb), ".,!。、"))), Line: text}
	if text == "" {
		c.Verb = Help
	}
	form, known := c.Form()
	c.Wrong = !known || !form.read(&c, rest)
	return c
}

const colons = ":："

func endsVerb(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(colons, r) }

// isBlank reports whether the character is white space within a line.
func isBlank(r rune) bool { return r != '\n' && unicode.IsSpace(r) }

func readNothing(_ *Command, rest string) bool { return rest == "" }

func readText(c *Command, rest string) bool {
	if c.Text = strings.TrimSpace(rest); utf8.RuneCountInString(c.Text) > MaxText {
		c.Passed = Limit{"characters", MaxText}
		return false
	}
	return true
}

func readTasks(c *Command, rest string) bool {
	var ok bool
	c.Tasks, ok = c.readIDList(rest)
	return ok
}

func readTasksAndText(c *Command, rest string) bool {
	ids, text := cutIDList(rest)
	return readTasks(c, ids) && readText(c, text)
}

func readEdit(c *Command, rest string) bool {
	id, title := cutID(rest)
	return readTasks(c, id) && len(c.Tasks) == 1 && readText(c, bareTitle(title)) && c.Text != ""
}

var (
	// beforeTitle matches an arrow, and the "to" of `edit T2 to "Add a button"`.
	beforeTitle = lazyPattern(`^(?:(?:->|=>|→)\s*|to\s+([\p{Lu}"“]))`)
	quotedTitle = lazyPattern(`^["“「]([^"“”「」]+)["”」]$`)
)

// bareTitle removes what people put around a new title to set it off from the command.
func bareTitle(text string) string {
	return quotedTitle().ReplaceAllString(beforeTitle().ReplaceAllString(strings.TrimSpace(text), "$1"), "$1")
}

// readAfter takes a task with no others, or with "none", for one that waits for nothing.
func readAfter(c *Command, rest string) bool {
	id, others := cutID(rest)
	if !readTasks(c, id) || len(c.Tasks) > 1 {
		return false
	}
	if slices.Contains([]string{"", "none"}, strings.ToLower(strings.TrimRight(others, "."))) {
		return true
	}
	waitsFor, ok := c.readIDList(others)
	c.Tasks = append(c.Tasks, waitsFor...)
	return ok
}

// readRun takes a number without its "T" for a task only if it is alone on the line, since
// guidance can start with a number.
func readRun(c *Command, rest string) bool {
	ids, guidance := cutIDList(rest)
	line, _, _ := strings.Cut(rest, "\n")
	if ids == "" || !strings.ContainsAny(ids, idLetters) && ids != line {
		return readText(c, rest)
	}
	return readTasks(c, ids) && len(c.Tasks) == 1 && readText(c, guidance)
}

func readMode(c *Command, rest string) bool {
	words := strings.Fields(rest)
	if len(words) < 2 {
		return false
	}
	c.Text = strings.Trim(norm.NFKC.String(words[len(words)-1]), "`*.。")
	return readTasks(c, strings.Join(words[:len(words)-1], " "))
}
