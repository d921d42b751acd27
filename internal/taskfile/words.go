package taskfile

import (
	_ "embed"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/plan"
)

//go:embed words.yaml
var wordsYAML []byte

var words = embedded.YAML[struct {
	Statuses                             map[plan.Status]embedded.WordSet
	Columns                              struct{ Task, Text, Status, Depends, Parallel embedded.WordSet }
	None, Yes, Requirements, Checkpoints embedded.WordSet
	KiroTitles                           embedded.WordSet `yaml:"kiro_titles"`
	ListTitles                           embedded.WordSet `yaml:"list_titles"`
}](wordsYAML)

// asWord spells a mark, a label or a cell as words.yaml does.
func asWord(text string) string {
	text = strings.NewReplacer("_", " ", "\ufe0f", "").Replace(strings.ToLower(text))
	return strings.Join(strings.Fields(strings.Trim(text, "*`[]?: ")), "-")
}

// statusOfWord returns the status that a mark or a word stands for, or pending if it is not known.
func statusOfWord(text string) (status plan.Status, known bool) {
	word := asWord(text)
	for status, set := range words().Statuses {
		if set[word] {
			return status, true
		}
	}
	return plan.Pending, false
}
