package mcpserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// DefaultToolsets are served when none are named.
const DefaultToolsets = "orchestration,tasks"

// toolsets is the registry. It and each toolset's lists are in alphabetical order.
var toolsets = []*toolset{
	&orchestrationToolset,
	&specsToolset,
	&tasksToolset,
}

// A toolset is a group that a user turns on by name.
type toolset struct {
	name string
	// summary opens the toolset's part of the reference.
	summary string
	// instructions reach the model. Claude Code cuts the sum at 2,048 characters.
	instructions string
	tools        []*tool
	resources    []*resource
	prompts      []*prompt
}

// ParseToolsets reads a list of toolsets, separated by commas or white space,
// and returns their names in alphabetical order. An empty list means
// [DefaultToolsets].
func ParseToolsets(list string) ([]string, error) {
	names := strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))
	if len(names) == 0 {
		return ParseToolsets(DefaultToolsets)
	}
	known := toolsetNames()
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown toolset %.40q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func toolsetNames() []string {
	return lists.Map(toolsets, func(set *toolset) string { return set.name })
}

// merge returns the named toolsets as one.
func merge(names []string) toolset {
	var all toolset
	for _, set := range toolsets {
		if slices.Contains(names, set.name) {
			all.instructions += strings.TrimSpace(set.instructions) + "\n\n"
			all.tools = append(all.tools, set.tools...)
			all.resources = append(all.resources, set.resources...)
			all.prompts = append(all.prompts, set.prompts...)
		}
	}
	return all
}
