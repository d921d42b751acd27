package locate

import (
	_ "embed"
	"regexp"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/checkout"
)

type testRule struct{ File, Pattern, With, Command string }

//go:embed testcommands.yaml
var testCommandsYAML []byte

var testRules = sync.OnceValue(func() []testRule {
	var rules []testRule
	if err := yaml.Unmarshal(testCommandsYAML, &rules); err != nil {
		panic("testcommands.yaml: " + err.Error())
	}
	return rules
})

// testCommand returns the command that runs the repository's tests, or "" if its
// files do not tell. No part of it is the repository's own text.
func testCommand(tree checkout.Tree) string {
	for _, rule := range testRules() {
		if tree.Has(rule.File) && (rule.With == "" || tree.Has(rule.With)) &&
			(rule.Pattern == "" || regexp.MustCompile(rule.Pattern).MatchString(tree.Text(rule.File))) {
			return rule.Command
		}
	}
	return ""
}
