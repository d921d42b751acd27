package mcpserver

import (
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/spec"
)

var statsResource = resource{
	uri:         "stats://overview",
	name:        "stats",
	description: "The specs counted by status, priority and tag.",
	mimeType:    "text/markdown",
	read:        readSpecs(readStats),
}

func readStats(f *spec.Folder, _ string) (string, error) {
	stats, err := specStats(f, struct{}{})
	var b strings.Builder
	fmt.Fprintf(&b, "# Specs\n\nTotal: %d\n", stats.Total)
	section := func(name string, counts map[string]int) {
		fmt.Fprintf(&b, "\n## By %s\n\n", name)
		for _, key := range largestFirst(counts) {
			fmt.Fprintf(&b, "- %s: %d\n", key, counts[key])
		}
	}
	section("status", stats.ByStatus)
	section("priority", stats.ByPriority)
	section("tag", stats.ByTag)
	b.WriteString("\n## Recently updated\n\n")
	for _, v := range stats.RecentlyUpdated {
		b.WriteString(v.markdown())
	}
	return b.String() + stats.markdown(), err
}
