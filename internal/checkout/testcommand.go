package checkout

import (
	_ "embed"
	"regexp"

	"github.com/baton-action/baton/internal/embedded"
)

type testRule struct{ File, Pattern, With, Command string }

//go:embed testcommands.yaml
var testCommandsYAML []byte

var testRules = embedded.YAML[[]testRule](testCommandsYAML)

// TestCommand returns the command that runs the repository's tests, or "" if its
// files do not tell. No part of it is the repository's own text.
func (t Tree) TestCommand() string {
	for _, rule := range *testRules() {
		hasFiles := t.Has(rule.File) && (rule.With == "" || t.Has(rule.With))
		if hasFiles && regexp.MustCompile(rule.Pattern).MatchString(t.Text(rule.File)) {
			return rule.Command
		}
	}
	return ""
}
