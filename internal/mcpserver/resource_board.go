package mcpserver

import (
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/spec"
)

var boardResource = resource{
	uri:         "board://kanban",
	name:        "board",
	description: "The specs by status.",
	mimeType:    "text/markdown",
	read:        readSpecs(readBoard),
}

func readBoard(f *spec.Folder, _ string) (string, error) {
	var b strings.Builder
	b.WriteString("# Board\n")
	specs, counts := f.Board(), f.Stats().ByStatus
	if len(specs) == 0 {
		b.WriteString("\nThere are no specs on the board.\n")
	}
	for i, s := range specs {
		if i == 0 || s.Status != specs[i-1].Status {
			fmt.Fprintf(&b, "\n## %s (%d)\n\n", specText(s.Status), counts[s.Status])
		}
		b.WriteString(viewSpec(s).markdown())
	}
	return b.String() + viewBroken(f).markdown(), nil
}
