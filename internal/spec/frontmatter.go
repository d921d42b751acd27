package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/textfile"
)

// A document is a Markdown file with its front matter parsed.
type document struct {
	parts markdown.Parts
	// lines are the lines of the front matter, with their line ends.
	lines []string
	// pairs holds the keys and values of the front matter in turn.
	pairs []*yaml.Node
}

// head returns the front matter with both of its "---" lines.
func (d *document) head() string { return d.parts.Opening + d.parts.FrontMatter + d.parts.Closing }

func (d *document) String() string { return d.head() + d.parts.Body }

func (d *document) hasFrontMatter() bool { return d.parts.Opening != "" }

// Body returns a document's text without its front matter, or whole if that is
// broken.
func Body(text string) string {
	d, err := parseDocument(text)
	if err != nil {
		return text
	}
	return d.parts.Body
}

func parseDocument(text string) (*document, error) {
	parts, err := markdown.SplitFrontMatter(string(textfile.ToUTF8([]byte(text))), MaxFrontMatterBytes)
	if err != nil {
		return nil, fmt.Errorf("%w within the limit of %d KiB", err, MaxFrontMatterBytes>>10)
	}
	d := &document{parts: parts, lines: slices.Collect(strings.Lines(parts.FrontMatter))}
	return d, d.parseYAML()
}

func (d *document) parseYAML() error {
	// The blank lines make the parser count lines as an editor does.
	source := strings.Repeat("\n", d.firstLine()-1) + strings.ToValidUTF8(d.parts.FrontMatter, "\ufffd")
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(strings.NewReplacer("\r\n", "\n", "\u00a0", " ").Replace(source)), &root); err != nil {
		return fmt.Errorf("the front matter is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(root.Content) == 0 {
		return nil
	}
	if root.Content[0].Kind != yaml.MappingNode {
		return errors.New(`the front matter must be keys and values, such as "status: planned"`)
	}
	d.pairs = root.Content[0].Content
	return nil
}

func (d *document) firstLine() int { return strings.Count(d.parts.Opening, "\n") + 1 }

// find returns the index in pairs of the key, or -1. The last of two counts.
func (d *document) find(key string) int {
	for i := len(d.pairs) - 2; i >= 0; i -= 2 {
		if d.pairs[i].Value == key {
			return i
		}
	}
	return -1
}

func (d *document) value(key string) *yaml.Node {
	if i := d.find(key); i >= 0 {
		return cmp.Or(d.pairs[i+1].Alias, d.pairs[i+1])
	}
	return &yaml.Node{}
}

// text returns a value as it is spelled, so that an unquoted 079 stays 079.
func (d *document) text(key string) string { return scalar(d.value(key)) }

func scalar(n *yaml.Node) string {
	if n = cmp.Or(n.Alias, n); n.Kind != yaml.ScalarNode || n.Tag == "!!null" {
		return ""
	}
	return strings.TrimSpace(n.Value)
}

// list also reads one value, and a list that was written as a string.
func (d *document) list(key string) []string {
	n := d.value(key)
	if n.Kind == yaml.SequenceNode {
		return distinct(lists.Map(n.Content, scalar))
	}
	return distinct(lists.Map(strings.Split(scalar(n), ","), func(item string) string { return strings.Trim(item, ` []"'`) }))
}

// distinct drops empty and repeated items.
func distinct(items []string) []string {
	return slices.DeleteFunc(lists.Unique(items), func(item string) bool { return item == "" })
}

// read fills the spec in from its README.
func (s *Spec) read(text string) error {
	d, err := parseDocument(text)
	if err != nil {
		return err
	}
	s.Title, s.Description = cmp.Or(d.text("title"), heading(d.parts.Body)), d.text("description")
	s.Status, s.Priority, s.Assignee = strings.ToLower(d.text("status")), strings.ToLower(d.text("priority")), strings.Join(d.list("assignee"), ", ")
	s.Created, s.Updated = d.text("created"), cmp.Or(d.text("updated_at"), d.text("updated"))
	s.Tags, s.DependsOn, s.Related = d.list("tags"), d.list("depends_on"), d.list("related")
	if len(d.pairs) == 0 {
		s.Status, s.Created = inlineStatus(d.parts.Body), inline(d.parts.Body, "Created")
	}
	if s.Status == "" {
		return errors.New(`it has no status: add front matter with "status: planned"`)
	}
	return nil
}

func heading(body string) string {
	for line, kind := range markdown.Lines(body) {
		if title, ok := strings.CutPrefix(strings.ReplaceAll(line, "\u00a0", " "), "# "); ok {
			return strings.Clone(strings.TrimSpace(title))
		}
		if kind == markdown.OpeningFence {
			break
		}
	}
	return ""
}

// inline reads "**Created**: 2025-01-31", as in specs without front matter.
func inline(body, name string) string {
	_, value, _ := strings.Cut(body, "**"+name+"**:")
	if end := strings.IndexAny(value, "\n·|"); end >= 0 {
		value = value[:end]
	}
	return strings.Clone(strings.TrimSpace(value))
}

func inlineStatus(body string) string {
	value := strings.ReplaceAll(strings.ToLower(inline(body, "Status")), "in progress", "in-progress")
	for word := range strings.FieldsSeq(value) {
		if slices.Contains(Statuses(), word) {
			return word
		}
	}
	return ""
}
