package diffplan

import (
	"path"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// addNamedFiles gives each of the author's open tasks the files at the head that its text names:
// any by its path, and a changed one by its name too.
func (d *Diff) addNamedFiles(p *plan.Plan) {
	byName := map[string][]string{}
	for _, f := range d.files {
		byName[path.Base(f.Path)] = append(byName[path.Base(f.Path)], f.Path)
	}
	for _, f := range d.head.unchanged {
		byName[f.Path] = []string{f.Path}
	}
	for _, f := range d.files {
		byName[f.Path] = []string{f.Path}
	}
	isSeparator := func(r rune) bool {
		return r > unicode.MaxASCII || !isWordCharacter(r) && !strings.ContainsRune("./-", r)
	}
	for _, t := range lists.Filter(p.Open(), func(t *plan.Task) bool { return t.Origin == plan.FromRequest }) {
		text := strings.Join(append(plan.StepTexts(t.Steps, "", ""), t.Title, t.Quote), " ")
		for _, word := range strings.FieldsFunc(text, isSeparator) {
			word = strings.TrimRight(word, ".")
			if found := byName[word]; len(found) == 1 && strings.ContainsAny(word, "./") {
				t.Files = lists.First(lists.Unique(append(t.Files, found[0])), MaxTaskFiles)
			}
		}
	}
}
