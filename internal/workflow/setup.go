package workflow

import (
	_ "embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
)

// setupRules is setup.yaml, which explains the fields.
type setupRules struct {
	Guesses    []rule
	Runners    map[string][]string
	Toolchains []toolchain
}

type toolchain struct {
	Name     string
	Programs embedded.WordSet
	Files    []string
	Steps    [][]rule
}

type rule struct {
	Files         []string
	Pattern, Runs string
	Check, Step   string
}

//go:embed setup.yaml
var setupYAML []byte

var rules = embedded.YAML[setupRules](setupYAML)

// A project is a repository's files, as the rules look at them.
type project struct {
	tree  checkout.Tree
	files fs.FS
}

// check returns the test command, or "" if the files do not tell.
func (p project) check() string {
	if command := p.tree.TestCommand(); command != "" {
		return command
	}
	guess, _ := p.firstFit(rules().Guesses, "")
	return guess.Check
}

// setup returns the toolchains that a check needs, and the steps that install them.
func (p project) setup(check string) (names, steps []string) {
	commands := p.commandsOf(check)
	isIndirect := commands != check || !slices.ContainsFunc(rules().Toolchains, func(t toolchain) bool { return t.isRunBy(check) })
	for _, t := range rules().Toolchains {
		if needed := t.isRunBy(commands) || isIndirect && len(p.glob(t.Files)) > 0; !needed {
			continue
		}
		names = append(names, t.Name)
		for _, choices := range t.Steps {
			if chosen, value := p.firstFit(choices, commands); chosen.Step != "" {
				steps = append(steps, strings.ReplaceAll(chosen.Step, "<value>", value))
			}
		}
	}
	return names, steps
}

// commandsOf returns the check, followed by the Makefile or the like that it runs, without comments.
func (p project) commandsOf(check string) string {
	comment := regexp.MustCompile(`(?m)(^|\s)#.*`)
	commands := check
	for _, word := range words(check) {
		for _, file := range p.glob(rules().Runners[word]) {
			commands += "\n" + comment.ReplaceAllString(p.tree.Text(file), "")
		}
	}
	return commands
}

func (t toolchain) isRunBy(commands string) bool {
	return slices.ContainsFunc(words(commands), func(word string) bool { return t.Programs[word] })
}

// words splits commands so that a program's name is one word, and "*.go" has no word "go".
func words(commands string) []string {
	return regexp.MustCompile(`[\w./*%-]+`).FindAllString(commands, -1)
}

// firstFit returns the first rule that fits, or the zero rule. The value is what the first
// group of the rule's pattern matched.
func (p project) firstFit(choices []rule, commands string) (chosen rule, value string) {
	for _, r := range choices {
		if !regexp.MustCompile(r.Runs).MatchString(commands) {
			continue
		}
		if len(r.Files) == 0 {
			return r, ""
		}
		pattern := regexp.MustCompile(r.Pattern)
		for _, file := range p.glob(r.Files) {
			if match := pattern.FindStringSubmatch(p.tree.Text(file)); match != nil {
				return r, strings.Join(lists.First(match[1:], 1), "")
			}
		}
	}
	return rule{}, ""
}

func (p project) glob(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := fs.Glob(p.files, pattern) // It fails only for a bad pattern, and a test looks for those.
		paths = append(paths, matches...)
	}
	return paths
}
