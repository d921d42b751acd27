package roomodes

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/mode"
)

func readGrants(list *yaml.Node) ([]mode.Grant, *fault) {
	if len(list.Content) > MaxKeys {
		return nil, faultAt(list, "it has more than the limit of %d groups", MaxKeys)
	}
	grants := []mode.Grant{}
	for _, n := range list.Content {
		g, f := readGrant(resolve(n))
		switch {
		case f != nil:
			return nil, f
		case g.Group == obsoleteGroup, slices.Contains(grants, g):
			continue
		case g.Group == mode.Edit && mode.Mode{Groups: grants}.May(mode.Edit):
			return nil, faultAt(n, `"edit" is given twice: give it once, with one fileRegex`)
		}
		grants = append(grants, g)
	}
	return grants, nil
}

const obsoleteGroup = "browser"

func readGrant(n *yaml.Node) (mode.Grant, *fault) {
	name := n
	if n.Kind == yaml.SequenceNode && len(n.Content) == 2 {
		name = resolve(n.Content[0])
	}
	if name.Kind != yaml.ScalarNode {
		return mode.Grant{}, faultAt(n, "a group is a name, or a list of the name and one map, such as [edit, {fileRegex: md$, description: Markdown}]")
	}
	g := mode.Grant{Group: mode.Group(name.Value)}
	if !slices.Contains([]mode.Group{mode.Read, mode.Edit, mode.Command, mode.MCP, mode.Modes, obsoleteGroup}, g.Group) {
		return g, faultAt(name, "unknown group %.40q: use read, edit, command, mcp or modes", name.Value)
	}
	if name == n || g.Group != mode.Edit {
		return g, nil
	}
	keys, f := entries(n.Content[1])
	if f != nil {
		return g, f
	}
	if g.FileRegex, f = text(keys, "fileRegex"); f != nil {
		return g, f
	}
	if _, err := compile(g.FileRegex); err != nil {
		return g, faultAt(keys["fileRegex"], "%v", err)
	}
	g.Description, f = text(keys, "description")
	return g, f
}
