package roomodes

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/textfile"
)

// Limits on the modes of one file.
const (
	MaxModes = 1000
	// MaxSlug is in characters. A slug becomes part of a file's name.
	MaxSlug = 100
	// MaxKeys bounds the keys of a mode, and its groups.
	MaxKeys = 200
)

const nullTag = "!!null"

// A fault is a cause, and the line of the modes file where it is.
type fault struct {
	line  int
	cause string
}

func faultAt(n *yaml.Node, format string, values ...any) *fault {
	return &fault{n.Line, fmt.Sprintf(format, values...)}
}

func failure(f *fault) reading {
	return reading{failed: true, warnings: []Warning{{File, f.line, f.cause + builtinOnly}}}
}

func readModes(root *yaml.Node) reading {
	list, f := modeList(root)
	if f != nil {
		return failure(f)
	}
	var r reading
	lines := map[string]int{}
	size := 0
	for i, n := range list {
		m, f := readMode(n)
		if first, taken := lines[m.Slug]; taken && f == nil {
			f = faultAt(n, "the mode on line %d has the same slug", first)
		}
		if f != nil {
			name := fmt.Sprint(i + 1)
			if m.Slug != "" {
				name = fmt.Sprintf("%.*q", MaxSlug, m.Slug)
			}
			r.warnings = append(r.warnings, Warning{File, f.line, "mode " + name + " is left out: " + f.cause})
			continue
		}
		if size += textSize(m); size > MaxBytes {
			return failure(faultAt(n, "with its aliases filled in, %v", textfile.TooLargeError(MaxBytes)))
		}
		lines[m.Slug] = n.Line
		r.modes = append(r.modes, m)
	}
	return r
}

func modeList(root *yaml.Node) ([]*yaml.Node, *fault) {
	if root.Tag == nullTag {
		return nil, nil
	}
	keys, _ := entries(root)
	switch list := keys["customModes"]; {
	case list == nil:
		return nil, faultAt(root, `the file must be a map with a "customModes" list`)
	case list.Tag == nullTag:
		return nil, nil
	case list.Kind != yaml.SequenceNode:
		return nil, faultAt(list, `"customModes" must be a list`)
	case len(list.Content) > MaxModes:
		return nil, faultAt(list, "it has more than the limit of %d modes", MaxModes)
	default:
		return list.Content, nil
	}
}

// readMode returns the slug with a fault too, if it got that far.
func readMode(n *yaml.Node) (mode.Mode, *fault) {
	m := mode.Mode{Custom: true}
	keys, f := entries(n)
	if f != nil {
		return m, f
	}
	for _, field := range []struct {
		key      string
		to       *string
		required bool
	}{
		{"slug", &m.Slug, true},
		{"name", &m.Name, true},
		{"roleDefinition", &m.RoleDefinition, true},
		{"whenToUse", &m.WhenToUse, false},
		{"description", &m.Description, false},
		{"customInstructions", &m.CustomInstructions, false},
		{"model", &m.Model, false},
	} {
		if *field.to, f = text(keys, field.key); f != nil {
			return m, f
		}
		if field.required && strings.TrimSpace(*field.to) == "" {
			return m, faultAt(cmp.Or(keys[field.key], n), "it needs a %q", field.key)
		}
	}
	if len(m.Slug) > MaxSlug || !slugPattern.MatchString(m.Slug) {
		return m, faultAt(keys["slug"], "a slug is at most %d ASCII letters, digits and hyphens", MaxSlug)
	}
	groups := keys["groups"]
	if groups == nil || groups.Kind != yaml.SequenceNode {
		return m, faultAt(cmp.Or(groups, n), `it needs a "groups" list, such as [read, edit]`)
	}
	m.Groups, f = readGrants(groups)
	return m, f
}

var slugPattern = regexp.MustCompile(`^[A-Za-z0-9-]+$`)

func textSize(m mode.Mode) int {
	size := len(m.Name) + len(m.RoleDefinition) + len(m.WhenToUse) + len(m.Description) + len(m.CustomInstructions) + len(m.Model)
	for _, g := range m.Groups {
		size += len(g.FileRegex) + len(g.Description)
	}
	return size
}

// entries returns a map's values by key, with aliases and merges resolved.
func entries(n *yaml.Node) (map[string]*yaml.Node, *fault) {
	keys := map[string]*yaml.Node{}
	count := 0
	for maps := []*yaml.Node{n}; len(maps) > 0; maps = maps[1:] {
		m := resolve(maps[0])
		if m.Kind != yaml.MappingNode {
			return nil, faultAt(m, "a map of keys and values must stand here")
		}
		if count += len(m.Content) / 2; count > MaxKeys || len(maps) > MaxKeys {
			return nil, faultAt(n, "it has more than the limit of %d keys", MaxKeys)
		}
		// As in JavaScript the last of two equal keys counts, but no merged one.
		for i := len(m.Content) - 2; i >= 0; i -= 2 {
			key, value := m.Content[i], resolve(m.Content[i+1])
			switch {
			case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
				maps = append(maps, value.Content[:min(len(value.Content), MaxKeys+1)]...)
			case key.Tag == "!!merge":
				maps = append(maps, value)
			case keys[key.Value] == nil:
				keys[key.Value] = value
			}
		}
	}
	return keys, nil
}

func resolve(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

// text returns the key's value, which is empty if the key is absent.
func text(keys map[string]*yaml.Node, key string) (string, *fault) {
	switch n := keys[key]; {
	case n == nil || n.Tag == nullTag:
		return "", nil
	case n.Kind != yaml.ScalarNode:
		return "", faultAt(n, "%q must be text", key)
	default:
		return n.Value, nil
	}
}
