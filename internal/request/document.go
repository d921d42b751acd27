package request

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/lexicon"
	"github.com/baton-action/baton/internal/request/outline"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// A document is a request's text in sections, without what a template left behind.
type document struct {
	// subject is the title without its tags. The title is empty only if nothing is visible.
	title, subject string
	tags           []string
	text           Text
	root           *section
	reader         sentence.Reader

	// kind is what the text is read as. isBug is set if it is likely to be a bug.
	kind        plan.Kind
	isBug       bool
	pullRequest bool
	// isDraft is set for a pull request that is still being worked on.
	isDraft bool
	// typeAnswer is the author's answer to a template's question about the type of issue.
	typeAnswer string
	// hasRole has the roles of the sections that are not empty.
	hasRole map[Role]bool
	// hasImage is set if the body shows a picture, which may say what its text does not.
	hasImage bool
	hasCode  bool
	// isDirect is set if the prose is no longer than [maxDirectRequest].
	isDirect bool
	// isFinished is set by a spec whose front matter says that it is complete.
	isFinished bool
}

// maxTitleChars is GitHub's own limit.
const maxTitleChars = 256

// parseDocument takes a missing title from the body's first heading, front matter or first sentence.
func parseDocument(in Input) *document {
	// GitHub does not read a title as Markdown.
	title := strings.Join(strings.Fields(outline.WithoutComments(outline.Clean(in.Title))), " ")
	matter, body := cutFrontMatter(outline.Clean(in.Body))
	titleInBody := outline.Plain(outline.Clean(matter["title"].Value))
	nodes := outline.Parse(body)
	d := &document{text: textOf(cmp.Or(title, titleInBody), nodes, outline.LinkTargets(body)), pullRequest: in.PullRequest, hasRole: map[Role]bool{}}
	d.reader = sentence.NewReader(d.text.Language)
	if len(nodes) > 0 && nodes[0].Kind == outline.Heading && d.isTitle(nodes[0], title) {
		titleInBody, nodes = nodes[0].Text, nodes[1:]
	}
	d.isFinished = d.reader.Has(matter["status"].Value, lexicon.Done)
	d.hasImage = strings.Contains(body, "![") || strings.Contains(body, "<img")
	d.root = d.nestSections(nodes)
	d.dropResidue(templateLines(in.Templates))
	for _, s := range d.root.all() {
		d.hasRole[s.role] = d.hasRole[s.role] || len(s.nodes) > 0
	}
	d.hasCode = slices.ContainsFunc(d.text.Lines, func(line Line) bool { return line.InCode })
	d.isDirect = len(strings.Join(d.prose(), "")) <= maxDirectRequest
	if d.text.Title = cmp.Or(title, titleInBody); d.text.Title == "" {
		d.text.Title = d.firstSentence(nodes)
	}
	d.title = shorten.ToChars(d.text.Title, maxTitleChars)
	d.subject, d.tags = d.cutTags(cmp.Or(sentence.TrimDecoration(d.title), d.title))
	d.isDraft = in.PullRequest && (in.Draft || draftMark.MatchString(d.title))
	return d
}

// isTitle reports whether the body's first heading is the title, and not a section such as "Summary".
func (d *document) isTitle(heading *outline.Node, title string) bool {
	if title != "" {
		return strings.EqualFold(heading.Text, title)
	}
	_, isPhase := d.cutPhase(heading.Text)
	isLongTopHeading := heading.Level == 1 && strings.Count(heading.Text, " ") > 1
	return heading.Text != "" && !isPhase && (d.roleOf(heading.Text) == "" || isLongTopHeading)
}

// firstSentence prefers prose and list items to headings and code.
func (d *document) firstSentence(nodes []*outline.Node) string {
	for _, kinds := range [][]outline.Kind{{outline.Prose, outline.Item}, {outline.Heading, outline.Code}} {
		for n := range outline.All(nodes) {
			text := cmp.Or(n.Text, outline.Plain(shorten.Prefix(n.Raw, sentence.MaxBytes)))
			if slices.Contains(kinds, n.Kind) && text != "" {
				return d.withoutListIntroduction(d.reader.Split(text)[0])
			}
		}
	}
	return ""
}

// withoutListIntroduction turns "Build a shop with:" into "Build a shop".
func (d *document) withoutListIntroduction(text string) string {
	head, introduces := strings.CutSuffix(text, ":")
	if last, ok := d.reader.Cues(head).EndingAt(lexicon.Boundary, len(head)); ok && introduces {
		head = head[:last.Start]
	}
	return cmp.Or(strings.TrimRight(head, " .。"), text)
}

// maxFrontMatter limits what is given to the YAML parser, in bytes.
const maxFrontMatter = 8 << 10

// cutFrontMatter returns the fields of a spec's front matter, and the rest of the body.
// A checklist between two horizontal rules is not front matter.
func cutFrontMatter(body string) (fields map[string]yaml.Node, rest string) {
	parts, _ := markdown.SplitFrontMatter(body, maxFrontMatter) // With an error, FrontMatter is empty.
	if strings.Contains(parts.FrontMatter, "\n- [") || yaml.Unmarshal([]byte(parts.FrontMatter), &fields) != nil || len(fields) == 0 {
		return nil, body
	}
	return fields, parts.Body
}

// cutTags takes "[Bug]", "【要望】" and "feat(cli):" off the front of a title. The
// words before a colon are a tag only if they name a kind of request, or a draft.
func (d *document) cutTags(title string) (subject string, tags []string) {
	for subject = title; ; {
		var tag, rest string
		if inner, ok := strings.CutPrefix(subject, "["); ok {
			tag, rest, _ = strings.Cut(inner, "]")
		} else if inner, ok := strings.CutPrefix(subject, "【"); ok {
			tag, rest, _ = strings.Cut(inner, "】")
		} else {
			tag, rest, _ = strings.Cut(subject, ":")
			tag, _, _ = strings.Cut(tag, "(")
			onlyNamesKind := d.reader.Has(tag, lexicon.Label) && !strings.ContainsAny(tag, "`\"") && len(d.reader.TermsWithout(lexicon.Label, tag)) == 0
			if !onlyNamesKind && !strings.EqualFold(tag, "wip") && !strings.EqualFold(tag, "draft") {
				return subject, tags
			}
		}
		if rest = strings.TrimLeft(rest, " :-"); rest == "" {
			return subject, tags
		}
		subject, tags = rest, append(tags, tag)
	}
}

// draftMark matches "WIP" anywhere in a title, and "Draft" as its tag.
var draftMark = regexp.MustCompile(`(?i)\bwip\b|work in progress|^\W*draft[]:)]`)

// titleShare returns the share of the subject's terms that the text has.
func (d *document) titleShare(text string) float64 {
	title := d.reader.Terms(d.subject)
	shared := len(lists.Filter(d.reader.Terms(text), func(term string) bool { return slices.Contains(title, term) }))
	return float64(shared) / float64(max(len(title), 1))
}
