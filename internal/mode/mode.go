// Package mode defines the modes in which tasks are done: the eight built-in
// ones, and the shape that a repository's own modes take.
//
// A mode only says what may be done. Package sidecar enforces it.
package mode

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/embedded"
	"github.com/baton-action/baton/internal/lists"
)

// The slugs of the built-in modes.
const (
	Architect    = "architect"
	Ask          = "ask"
	Code         = "code"
	Debug        = "debug"
	Docs         = "docs"
	Orchestrator = "orchestrator"
	Review       = "review"
	Test         = "test"

	// Default is the mode of a task that no other mode suits better.
	Default = Code
)

// Rank returns a built-in mode's place in the usual order of work: research, design,
// code, tests and docs, review. Any other mode ranks with code.
func Rank(slug string) int {
	switch slug {
	case Ask, Debug:
		return 0
	case Architect:
		return 1
	case Test, Docs:
		return 3
	case Review:
		return 4
	}
	return 2
}

// A Mode is a role for an agent, with what that role may do.
type Mode struct {
	Slug               string `json:"slug" yaml:"slug"`
	Name               string `json:"name" yaml:"name"`
	RoleDefinition     string `json:"roleDefinition" yaml:"roleDefinition"`
	WhenToUse          string `json:"whenToUse,omitempty" yaml:"whenToUse"`
	Description        string `json:"description,omitempty" yaml:"description"`
	CustomInstructions string `json:"customInstructions,omitempty" yaml:"customInstructions"`
	// Model names the model of the mode's subagent. Empty means the session's.
	Model  string  `json:"model,omitempty" yaml:"model"`
	Groups []Grant `json:"groups" yaml:"groups"`
	// Custom is set on a mode that the repository defines.
	Custom bool `json:"custom,omitempty" yaml:"-"`
}

// A Grant lets a mode use one group of tools.
type Grant struct {
	Group Group `json:"group" yaml:"group"`
	// FileRegex, a JavaScript regular expression, limits [Edit] to the paths
	// that it matches. Empty means every path.
	FileRegex string `json:"fileRegex,omitempty" yaml:"fileRegex"`
	// Description says in words what FileRegex matches.
	Description string `json:"description,omitempty" yaml:"description"`
	// TaskFiles extends [Edit] to the files of the task at hand.
	TaskFiles bool `json:"taskFiles,omitempty" yaml:"taskFiles"`
}

// Group is a group of tools.
type Group string

// The groups of tools. Only built-in modes use the last two.
const (
	Read     Group = "read"
	Edit     Group = "edit"
	Command  Group = "command"
	MCP      Group = "mcp"
	Modes    Group = "modes"     // start subagents and switch modes
	GitRead  Group = "git-read"  // git's diffs and logs
	GitWrite Group = "git-write" // commit and push
)

// May reports whether the mode has the group, with or without a limit.
func (m Mode) May(g Group) bool {
	return slices.ContainsFunc(m.Groups, func(grant Grant) bool { return grant.Group == g })
}

// A Set is the modes that a repository can use, built-in ones first.
type Set []Mode

//go:embed builtin.yaml
var builtinYAML []byte

var builtin = embedded.YAML[Set](builtinYAML)

// Builtin returns the eight built-in modes.
func Builtin() Set { return slices.Clone(*builtin()) }

// With returns the set with the custom modes added. One that has the slug of an
// existing mode replaces it whole.
func (s Set) With(custom []Mode) Set {
	merged := slices.Clone(s)
	for _, m := range custom {
		if i := slices.IndexFunc(merged, func(have Mode) bool { return have.Slug == m.Slug }); i >= 0 {
			merged[i] = m
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}

// Find returns the mode with the slug, or an [UnknownError]. Letter case counts
// only between slugs that differ in nothing else.
func (s Set) Find(slug string) (Mode, error) {
	i := slices.IndexFunc(s, func(m Mode) bool { return m.Slug == slug })
	if i < 0 {
		i = slices.IndexFunc(s, func(m Mode) bool { return strings.EqualFold(m.Slug, slug) })
	}
	if i < 0 {
		return Mode{}, UnknownError{Slug: slug, Known: s.Slugs()}
	}
	return s[i], nil
}

// Slugs lists the modes' slugs.
func (s Set) Slugs() []string { return lists.Map(s, func(m Mode) string { return m.Slug }) }

// An UnknownError names a mode that does not exist, and those that do.
type UnknownError struct {
	Slug  string
	Known []string
}

func (e UnknownError) Error() string {
	return fmt.Sprintf("Unknown mode: %s. Known modes: %s", e.Slug, strings.Join(e.Known, ", "))
}
