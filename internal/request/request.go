// Package request reads what an author wrote, and says what it asks for.
//
// [Read] turns bytes into text, and [Parse] turns text into a [Document]: package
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
	"cmp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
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
	// Type is the author's answer to a template's question about the kind of request.
	Type string

	root  *section
	roles map[Role]bool
	// finished is set by a spec's front matter.
	finished bool
}

// Parse reads a request. With no title, it takes one from the body's front
// matter, leading heading or first sentence; the Title is empty only if nothing
// in the request is visible. Templates are the repository's, from [Templates].
func Parse(title, body string, templates []string) *Document {
	// GitHub does not read a title as Markdown.
	title = strings.Join(strings.Fields(outline.WithoutComments(outline.Clean(title))), " ")
	matter, body := cutFrontMatter(outline.Clean(body))
	named := outline.Plain(outline.Clean(matter["title"].Value))
	nodes := outline.Parse(body)
	d := &Document{Language: language(title+named, nodes)}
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
	d.Title = sentence.Clip(d.Title, maxTitle)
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
				text = outline.Plain(sentence.Cut(n.Raw, sentence.MaxBytes))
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

// language weighs Japanese characters against English words. A title counts for
// more, since a Japanese issue is often mostly an English template and logs.
func language(title string, nodes []*outline.Node) string {
	var kana, japanese, words int
	count := func(text string, weight int) {
		inWord := false
		for _, r := range sentence.Mask(text) {
			latin := r <= unicode.MaxASCII && unicode.IsLetter(r)
			if latin && !inWord {
				words += weight
			} else if outline.IsJapanese(r) {
				japanese += weight
			}
			if inWord = latin; outline.IsKana(r) {
				kana++
			}
		}
	}
	count(title, 10)
	for n := range all(nodes) {
		count(n.Text, 1)
	}
	// Kanji with no kana at all is Chinese, unless it is only a few words.
	if japanese*2 > words && (kana > 0 || japanese < 200) {
		return "ja"
	}
	return "en"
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
