package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/terms"
)

// lineMarkup matches what stands around the words of a template's line: a box, a form's key, an address.
var lineMarkup = regexp.MustCompile(`^[\s>*+-]*(?:\[[ xX]\]|label:|value:)|https?://[!-~]+`)

// templateLines holds the lines of a tree's issue templates, by [wordsOfLine]. A question such
// as "Do you use `parse` or `parseAll`?" is in every request, and points to no place.
type templateLines map[string]bool

func (x *Index) readTemplates() templateLines {
	const minWords = 3 // A shorter line may be an answer that the author chose.
	files := lists.Filter(x.files, func(f checkout.File) bool { return isIssueTemplate(f.Path) })
	lines := templateLines{}
	for _, f := range lists.First(files, request.MaxTemplates) {
		for line := range strings.Lines(shorten.Prefix(x.tree.Text(f.Path), request.MaxTemplateBytes)) {
			if words := wordsOfLine(line); strings.Count(words, " ")+1 >= minWords {
				lines[words] = true
			}
		}
	}
	return lines
}

func isIssueTemplate(path string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimPrefix(path, ".github/")), "issue_template")
}

func (t templateLines) has(line string) bool { return len(t) > 0 && t[wordsOfLine(line)] }

func wordsOfLine(line string) string {
	return strings.Join(slices.Collect(terms.Tokens(lineMarkup.ReplaceAllString(line, " "))), " ")
}
