package request

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// A Document is a request's text, in sections, without template residue.
type Document struct {
	// Title is the request's title as plain text, and Subject is the same without
	// its Tags, such as "[Bug]" and "feat(cli):".
	Title, Subject string
	Tags           []string
	// Language is "ja" or "en".
	Language string
	Reader   sentence.Reader
	// Text is the request line by line, for the search.
	Text Text
	// Type is the author's answer to a template's question about the kind of request.
	Type string

	root  *section
	roles map[Role]bool
	// finished is set by a spec's front matter.
	finished bool
}

// parseDocument reads a request. With no title, it takes one from the body's front
// matter, leading heading or first sentence; the Title is empty only if nothing
// in the request is visible. Templates are the repository's, from [Templates].
func parseDocument(title, body string, templates []string) *Document {
	// GitHub does not read a title as Markdown.
	title = strings.Join(strings.Fields(outline.WithoutComments(outline.Clean(title))), " ")
	matter, body := cutFrontMatter(outline.Clean(body))
	named := outline.Plain(outline.Clean(matter["title"].Value))
	nodes := outline.Parse(body)
	text := textOf(cmp.Or(title, named), nodes)
	d := &Document{Text: text, Language: text.Language}
	d.Reader = sentence.NewReader(d.Language)
	if len(nodes) > 0 && nodes[0].Kind == outline.Heading && d.isTitle(nodes[0], title) {
		named, nodes = nodes[0].Text, nodes[1:]
	}
	d.finished = d.Reader.Cues(matter["status"].Value).Has(lexicon.Done)
	d.root = d.sections(nodes)
	d.dropResidue(d.root, templateLines(templates))
	d.roles = map[Role]bool{}
	d.root.each(func(s *section) { d.roles[s.role] = d.roles[s.role] || len(s.nodes) > 0 })
	for _, candidate := range []string{title, named} {
		if d.Title == "" {
			d.Title = candidate
		}
	}
	if d.Title == "" {
		d.Title = d.firstSentence(nodes)
	}
	d.Text.Title = d.Title
	d.Title = shorten.ToChars(d.Title, maxTitle)
	d.Subject, d.Tags = d.cutTags(cmp.Or(sentence.TrimJunk(d.Title), d.Title))
	return d
}

// maxTitle is GitHub's own limit, in characters.
const maxTitle = 256

func (d *Document) isTitle(heading *outline.Node, title string) bool {
	if title != "" {
		return strings.EqualFold(heading.Text, title)
	}
	_, phase := d.phaseOf(heading.Text)
	return heading.Text != "" && !phase && (d.roleOf(heading.Text) == "" || heading.Level == 1 && strings.Count(heading.Text, " ") > 1)
}

func (d *Document) firstSentence(nodes []*outline.Node) string {
	for _, kinds := range [][]outline.Kind{{outline.Prose, outline.Item}, {outline.Heading, outline.Code}} {
		for n := range all(nodes) {
			text := n.Text
			if text == "" {
				text = outline.Plain(shorten.Prefix(n.Raw, sentence.MaxBytes))
			}
			if slices.Contains(kinds, n.Kind) && text != "" {
				return d.withoutLeadIn(d.Reader.Split(text)[0])
			}
		}
	}
	return ""
}

// withoutLeadIn makes a title of "Build a shop with:".
func (d *Document) withoutLeadIn(text string) string {
	head, leads := strings.CutSuffix(text, ":")
	if last, ok := d.Reader.Cues(head).Ending(lexicon.Boundary, len(head)); ok && leads {
		head = head[:last.Start]
	}
	if head = strings.TrimRight(head, " .。"); head == "" {
		return text
	}
	return head
}

// maxFrontMatter bounds what is given to the YAML parser.
const maxFrontMatter = 8 << 10

// cutFrontMatter returns the fields of a spec's YAML front matter, and the rest.
func cutFrontMatter(body string) (fields map[string]yaml.Node, rest string) {
	first, inner, _ := strings.Cut(body, "\n")
	opens := strings.TrimSpace(first) == "---"
	matter, rest, closes := strings.Cut(inner, "\n---")
	if !opens || !closes || len(matter) > maxFrontMatter || strings.Contains(matter, "\n- [") || yaml.Unmarshal([]byte(matter), &fields) != nil || len(fields) == 0 {
		return nil, body
	}
	return fields, rest
}

// cutTags takes "[Bug]", "【要望】" and "feat(cli):" off the front of a title.
func (d *Document) cutTags(title string) (subject string, tags []string) {
	for subject = title; ; {
		var tag, rest string
		switch {
		case strings.HasPrefix(subject, "["):
			tag, rest, _ = strings.Cut(subject[1:], "]")
		case strings.HasPrefix(subject, "【"):
			tag, rest, _ = strings.Cut(strings.TrimPrefix(subject, "【"), "】")
		default:
			tag, rest, _ = strings.Cut(subject, ":")
			tag, _, _ = strings.Cut(tag, "(")
			hit, ok := d.Reader.Scan(tag).Longest(lexicon.Label)
			if !strings.EqualFold(tag, "wip") && (!ok || len(strings.TrimSpace(tag))-hit.Len() > len("🐛 new")) {
				return subject, tags
			}
		}
		if rest = strings.TrimLeft(rest, " :-"); rest == "" {
			return subject, tags
		}
		subject, tags = rest, append(tags, tag)
	}
}
