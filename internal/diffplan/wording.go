package diffplan

import (
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// A wording writes tasks and reasons in one language.
type wording struct{ catalog message.Catalog }

func (w wording) text(key string, values ...string) string {
	return w.catalog.Text("diffplan."+key, values...)
}

// counted returns the key's text for a number, which comes before the other values. The text for one has a key of its own.
func (w wording) counted(key string, n int, values ...string) string {
	if n == 1 {
		key += ".one"
	}
	return w.text(key, append([]string{strconv.Itoa(n)}, values...)...)
}

// sample names the first few items, and counts the rest.
func (w wording) sample(items []string) string {
	const few = 3
	list := strings.Join(lists.First(items, few), w.text("comma"))
	if len(items) > few {
		return w.text("and_more", list, strconv.Itoa(len(items)-few))
	}
	return list
}

// reason says what the pull request does to the file.
func (w wording) reason(f *file) string {
	status := "modified"
	if f.Status == added || f.Status == removed || f.Status == renamed {
		status = f.Status
	}
	reason := w.text(status, f.PreviousPath)
	if f.Additions+f.Deletions > 0 {
		reason += w.text("comma") + lineCounts(f.Additions, f.Deletions)
	}
	switch {
	case f.risk != nil:
		return w.text("noted", reason, w.text(f.risk.Name))
	case f.kind == filekind.Derived:
		return w.text("noted", reason, w.text("derived"))
	}
	return reason
}

func lineCounts(additions, deletions int) string {
	return "+" + strconv.Itoa(additions) + " −" + strconv.Itoa(deletions)
}

// code returns a name or a path as a code span. It has no backtick that could end the span.
func code(text string) string {
	const maxChars = 200
	return "`" + shorten.ToChars(strings.ReplaceAll(sanitize.Line(text), "`", ""), maxChars) + "`"
}

// maxQuoteChars keeps a quoted line within one line of the comment.
const maxQuoteChars = 120

// quote returns the start of a line from the repository as a code span.
func quote(text string) string { return code(shorten.ToChars(sanitize.Redact(text), maxQuoteChars)) }

// quoteAround starts the quote late enough that it has the name.
func quoteAround(text, name string) string {
	const lead = 20
	text = sanitize.Redact(text)
	before, after, found := strings.Cut(text, name)
	if chars := []rune(before); found && len(chars) > lead && len(chars)+len(name)+lead > maxQuoteChars {
		text = "…" + string(chars[len(chars)-lead:]) + name + after
	}
	return quote(text)
}

// cite names a line outside the place. The comment links such a code span in a review's reasons.
func cite(path string, line int) string { return code(path + ":" + strconv.Itoa(line)) }

func location(p plan.Place) string { return p.Path + ":" + p.Lines() }
