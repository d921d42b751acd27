package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const bom = "\ufeff"

// A document is a Markdown file in three parts that add up to its bytes.
type document struct {
	// open ends with the first "---" line, and rest starts with the second.
	// Without front matter, open is at most a BOM.
	open string
	// lines are the front matter's, with their line ends.
	lines []string
	rest  string
	// pairs are its keys and values in turn. Their lines count from open.
	pairs []*yaml.Node
}

func (d *document) String() string { return d.open + strings.Join(d.lines, "") + d.rest }

func (d *document) hasFrontMatter() bool { return strings.HasSuffix(d.open, "\n") }

// body is the text after the front matter.
func (d *document) body() string {
	if !d.hasFrontMatter() {
		return d.rest
	}
	_, body, _ := strings.Cut(d.rest, "\n")
	return body
}

// Body returns a document's text without its front matter, or whole if that is
// broken.
func Body(text string) string {
	d, err := parseDocument(text)
	if err != nil {
		return text
	}
	return d.body()
}

func isRule(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }

func parseDocument(text string) (*document, error) {
	d, err := splitDocument(text)
	if err == nil && d.hasFrontMatter() {
		err = d.parseYAML()
	}
	return d, err
}

// splitDocument finds the three parts, and leaves the keys unread.
func splitDocument(text string) (*document, error) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, errors.New("the file is in UTF-16: save it as UTF-8")
	}
	rest := strings.TrimPrefix(text, bom)
	first, after, ok := strings.Cut(strings.TrimLeft(rest, "\r\n"), "\n")
	if !ok || !isRule(first) {
		return &document{open: text[:len(text)-len(rest)], rest: rest}, nil
	}
	d := &document{open: text[:len(text)-len(after)], rest: after}
	for line := range strings.Lines(after) {
		if isRule(line) {
			return d, nil
		}
		if d.lines, d.rest = append(d.lines, line), d.rest[len(line):]; len(text)-len(d.rest) > MaxFrontMatterBytes {
			break
		}
	}
	return nil, fmt.Errorf(`the front matter has no closing "---" within the limit of %d KiB`, MaxFrontMatterBytes>>10)
}

func (d *document) parseYAML() error {
	// The blank lines make the parser count lines as an editor does.
	source := strings.Repeat("\n", d.firstLine()-1) + strings.ToValidUTF8(strings.Join(d.lines, ""), "\ufffd")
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

func (d *document) firstLine() int { return strings.Count(d.open, "\n") + 1 }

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
	var items []string
	if n := d.value(key); n.Kind == yaml.SequenceNode {
		for _, item := range n.Content {
			items = append(items, scalar(item))
		}
	} else {
		for item := range strings.SplitSeq(scalar(n), ",") {
			items = append(items, strings.Trim(item, ` []"'`))
		}
	}
	return distinct(items)
}

// distinct drops empty and repeated items.
func distinct(items []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// read fills the spec in from the start of its README.
func (s *Spec) read(text string) error {
	d, err := parseDocument(text)
	if err != nil {
		return err
	}
	s.Title, s.Description = cmp.Or(d.text("title"), heading(d.body())), d.text("description")
	s.Status, s.Priority, s.Assignee = strings.ToLower(d.text("status")), strings.ToLower(d.text("priority")), strings.Join(d.list("assignee"), ", ")
	s.Created, s.Updated = d.text("created"), cmp.Or(d.text("updated_at"), d.text("updated"))
	s.Tags, s.DependsOn, s.Related = d.list("tags"), d.list("depends_on"), d.list("related")
	if len(d.pairs) == 0 {
		s.Status, s.Created = inlineStatus(d.body()), inline(d.body(), "Created")
	}
	if s.Status == "" {
		return errors.New(`it has no status: add front matter with "status: planned"`)
	}
	return nil
}

func heading(body string) string {
	for line := range strings.Lines(body) {
		if title, ok := strings.CutPrefix(strings.ReplaceAll(line, "\u00a0", " "), "# "); ok {
			return strings.Clone(strings.TrimSpace(title))
		}
		if strings.HasPrefix(line, "```") {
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
