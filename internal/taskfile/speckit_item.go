package taskfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
)

const parallelLabel = "P"

// The starts of the sub-items that hold a task's other fields.
const (
	acceptanceItem = "Acceptance: "
	filesItem      = "Files: "
	summaryItem    = "Summary: "
	notesItem      = "Notes: "
)

var (
	labelStart = regexp.MustCompile(`^(?:\*\*)?\[([^\[\]]{1,40})\](?:\*\*)?(?: +|$|(\[))`)
	// The note is hidden on GitHub, so it carries two slugs, a flag and no free text.
	noteEnd     = regexp.MustCompile(` *<!-- baton: mode=([\w-]*)(?: status=([a-z-]+))?( whole)? -->$`)
	htmlComment = regexp.MustCompile(`<!--.*?-->`)
	dependsEnd  = regexp.MustCompile(` \(depends on ` + idPattern + `(?:, ` + idPattern + `)*\)$`)
)

// unescape undoes [escape].
var unescape = strings.NewReplacer(`\[`, "[", `\~~`, "~~", `<\!--`, "<!--", `\(depends`, "(depends")

// readItem makes a task of an item and the lines under it. The source is the
// text in which to look for its dependencies, first line first.
func readItem(head *line, body []line) (t plan.Task, source string) {
	t = plan.Task{Status: boxStatus(head), Imported: &plan.Imported{ID: head.id}}
	text := head.text
	if head.level == 0 {
		text, body = unwrap(text, body)
	}
	whole := false
	if m := noteEnd.FindStringSubmatch(text); m != nil {
		whole, t.Mode, text = m[3] != "", m[1], strings.TrimSuffix(text, m[0])
		// A box that was ticked or cleared since outranks the note.
		if noted := plan.Status(m[2]); slices.Contains(plan.Statuses(), noted) && noted.Closed() == t.Status.Closed() {
			t.Status = noted
		}
	}
	text, t.Imported.Labels = cutLabels(htmlComment.ReplaceAllString(text, ""))
	source = text
	t.Quote = sanitize.Line(unescape.Replace(dependsEnd.ReplaceAllString(text, "")))
	if t.Title = t.Quote; !whole {
		t.Title = asTitle(t.Quote)
	}
	readBody(&t, body)
	if head.box == "" && !head.struck && isFinished(head, t.Steps) {
		t.Status = plan.Complete
	}
	// An open box under a ticked one is work that is left. Baton itself writes such steps under a finished task.
	if t.Status == plan.Complete && slices.ContainsFunc(body, isOpenBox) && !noteEnd.MatchString(head.raw) {
		t.Status = plan.Pending
	}
	var b strings.Builder
	for i := range body {
		if !body[i].code {
			b.WriteString("\n" + body[i].text)
		}
	}
	if t.Files == nil {
		t.Files = namedFiles(t.Quote + b.String())
	}
	return t, source + b.String()
}

func boxStatus(ln *line) plan.Status {
	if ln.struck {
		return plan.Skipped
	}
	status, _ := statusOfWord(ln.box)
	return status
}

// isFinished judges a task that is a heading, and so has no box of its own.
func isFinished(head *line, steps []plan.Step) bool {
	return strings.Contains(head.raw, "✅") || len(steps) > 0 && !slices.ContainsFunc(steps, func(s plan.Step) bool { return !s.Done })
}

func isOpenBox(ln line) bool { return ln.box != "" && !ln.code && !boxStatus(&ln).Closed() }

// unwrap joins to the text the lines that only continue it.
func unwrap(text string, rest []line) (string, []line) {
	parts := []string{text}
	for len(rest) > 0 && rest[0].isPlainText() && !strings.HasPrefix(rest[0].text, ">") && !strings.HasPrefix(rest[0].text, "**") {
		parts, rest = append(parts, rest[0].text), rest[1:]
	}
	return strings.Join(parts, " "), rest
}

// cutLabels takes off the marks in front, and a [P] at the end.
func cutLabels(text string) (string, []string) {
	var labels []string
	text = strings.TrimSpace(text)
	for m := labelStart.FindStringSubmatch(text); m != nil && len(labels) < 10; m = labelStart.FindStringSubmatch(text) {
		labels, text = append(labels, m[1]), text[len(m[0])-len(m[2]):]
	}
	if rest, ok := strings.CutSuffix(text, " [P]"); ok {
		labels, text = append(labels, parallelLabel), rest
	}
	return text, labels
}

// readBody sorts the lines under a task into its fields. A quotation there is
// the whole description, and other text is added to the task's own line.
func readBody(t *plan.Task, body []line) {
	var quoted, other []string
	margin := -1
	for len(body) > 0 {
		ln := &body[0]
		body = body[1:]
		if margin < 0 && ln.raw != "" {
			margin = len(ln.raw) - len(strings.TrimLeft(ln.raw, " \t"))
		}
		switch {
		case ln.bullet && !ln.code:
			var text string
			text, body = unwrap(ln.text, body)
			readSubItem(t, ln, sanitize.Line(unescape.Replace(text)))
		case !ln.code && strings.HasPrefix(ln.text, ">"):
			quoted = append(quoted, strings.TrimPrefix(ln.text[1:], " "))
		case ln.code || ln.text != "---":
			other = append(other, ln.raw[min(max(margin, 0), len(ln.raw)-len(strings.TrimLeft(ln.raw, " \t"))):])
		}
	}
	if quoted == nil {
		quoted = []string{t.Quote}
	}
	t.Description = strings.TrimSpace(strings.Join(quoted, "\n") + "\n\n" + strings.TrimSpace(strings.Join(other, "\n")))
}

func readSubItem(t *plan.Task, ln *line, text string) {
	name, value, _ := strings.Cut(text, ": ")
	switch start := name + ": "; {
	case text == "":
	case ln.box != "":
		t.Steps = append(t.Steps, plan.Step{Text: strings.TrimSpace(ln.id + " " + text), Done: boxStatus(ln).Closed()})
	case start == acceptanceItem && value != "":
		t.Acceptance = append(t.Acceptance, value)
	case start == summaryItem && value != "":
		t.Summary = value
	case start == notesItem && value != "":
		t.Notes = value
	case start == filesItem && fileList.MatchString(value):
		t.Files = append(t.Files, strings.Split(strings.Trim(value, "`"), "`, `")...)
	default:
		t.Steps = append(t.Steps, plan.Step{Text: text, Done: t.Status == plan.Complete})
	}
}

var fileList = regexp.MustCompile("^`[^`]+`(?:, `[^`]+`)*$")
