package workflow

import (
	"embed"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/baton-action/baton/internal/lists"
)

// A Workflow is what differs between one repository's workflow and another's.
type Workflow struct {
	// Uses names the action, as in OWNER/baton@v1.
	Uses string
	// Claude adds the agent's steps. Check, Setup and Label matter only for those.
	Claude bool
	// Check is the test command, or "" if there is none.
	Check string
	// Setup is the steps that the check needs, each as YAML.
	Setup []string
	// Label is the label that starts the agent, in a workflow that has one.
	Label string
	// Watched names the workflows whose end updates a pull request's plan.
	Watched []string
}

// String returns the text of the workflow's file.
func (w Workflow) String() string { return render("baton.yml", w) }

//go:embed templates
var templateFiles embed.FS

// The templates have delimiters of their own, because a workflow is full of "${{ }}".
var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"scalar": scalar, "patterns": patterns, "indent": indent, "join": strings.Join}
	return template.Must(template.New("").Delims("<%", "%>").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

func render[T any](name string, data T) string {
	var text strings.Builder
	if err := templates().ExecuteTemplate(&text, name, data); err != nil {
		panic(err) // the templates are embedded, and tests render each
	}
	return text.String()
}

// scalar writes text as a YAML string on one line, in quotes unless it is plainly safe without.
func scalar(text string) string {
	plain := regexp.MustCompile(`^([A-Za-z]|\./)([\w ./=-]*[\w./])?$`)
	otherType := regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off|y|n)$`)
	if plain.MatchString(text) && !otherType.MatchString(text) {
		return text
	}
	return strconv.Quote(text) // YAML has all of Go's escapes
}

// patterns lists the names of workflows for workflow_run, which reads each as a glob pattern.
func patterns(names []string) string {
	special := regexp.MustCompile(`[\\*?+\[\]!]`)
	return strings.Join(lists.Map(names, func(name string) string { return scalar(special.ReplaceAllString(name, `\$0`)) }), ", ")
}

// indent indents every line but the first.
func indent(spaces int, text string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+strings.Repeat(" ", spaces))
}
