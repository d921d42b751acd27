package workflow

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
)

// An existing is a workflow that the repository has already.
type existing struct {
	path string
	// unreadable is set for a file that is not a workflow in valid YAML.
	unreadable bool

	Name string
	On   events
	Jobs map[string]struct {
		Steps []struct{ Uses string }
	}
}

// events are the names under a workflow's "on".
type events []string

// UnmarshalYAML takes one name, a list of names, or a map with the names as keys.
func (e *events) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.ScalarNode:
		*e = events{node.Value}
		return nil
	case yaml.SequenceNode:
		return node.Decode((*[]string)(e))
	}
	var filters map[string]yaml.Node
	err := node.Decode(&filters)
	*e = slices.Collect(maps.Keys(filters))
	return err
}

// readExisting reads the repository's workflows, in the order of their paths.
func readExisting(tree checkout.Tree, files fs.FS) []existing {
	entries, _ := fs.ReadDir(files, folder) // A folder that cannot be read is reported when Baton writes to it.
	var workflows []existing
	for _, entry := range entries {
		if extension := path.Ext(entry.Name()); extension != ".yml" && extension != ".yaml" {
			continue
		}
		w := existing{path: path.Join(folder, entry.Name())}
		w.unreadable = yaml.Unmarshal([]byte(tree.Text(w.path)), &w) != nil
		workflows = append(workflows, w)
	}
	return workflows
}

// usesBaton reports whether a step uses the given action at any ref, or any action named baton.
func (w existing) usesBaton(uses string) bool {
	ours, _, _ := strings.Cut(uses, "@")
	for _, job := range w.Jobs {
		for _, step := range job.Steps {
			action, _, _ := strings.Cut(step.Uses, "@")
			if strings.EqualFold(action, ours) || strings.EqualFold(path.Base(action), "baton") {
				return true
			}
		}
	}
	return false
}

// pullRequestWorkflows returns the names of the workflows that run on pull requests,
// and the paths of those that cannot be read or named.
func pullRequestWorkflows(workflows []existing) (names, unread []string) {
	for _, w := range workflows {
		name := cmp.Or(w.Name, w.path) // as GitHub names it
		switch {
		case w.unreadable:
			unread = append(unread, w.path)
		case !slices.Contains(w.On, "pull_request"):
		case strings.EqualFold(name, ownName):
			// Baton's workflow would start itself.
		case strings.Contains(name, "${{") || strings.ContainsFunc(name, unicode.IsControl):
			unread = append(unread, w.path)
		default:
			names = append(names, name)
		}
	}
	return lists.Unique(names), unread
}
