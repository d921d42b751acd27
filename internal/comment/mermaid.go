package comment

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

// Past these sizes a graph is harder to read than the list.
const (
	mostNodes   = 24
	mostEdges   = 48
	labelLength = 40
)

// mermaid draws the open tasks, where that shows something the list does not:
// work that forks or joins over at least three stages. A chain, or one task that
// the others all wait for, reads well enough as a list.
func (r *renderer) mermaid() string {
	var edges []string
	stage, fanOut := map[string]int{}, map[string]int{}
	stages, branches := 0, false
	for _, t := range r.graph.Ordered() {
		if t.Status.Closed() {
			continue
		}
		waits := r.graph.WaitsFor(t)
		for _, dep := range waits {
			edges = append(edges, "  "+dep+" --> "+t.ID)
			stage[t.ID] = max(stage[t.ID], stage[dep]+1)
			fanOut[dep]++
			branches = branches || fanOut[dep] > 1 || len(waits) > 1
		}
		stages = max(stages, stage[t.ID]+1)
	}
	linked := lists.Filter(r.plan.All(), func(t *plan.Task) bool { return stage[t.ID] > 0 || fanOut[t.ID] > 0 })
	nodes := lists.Map(linked, func(t *plan.Task) string { return fmt.Sprintf(`  %s["%s"]`, t.ID, nodeLabel(t)) })
	if stages < 3 || !branches || len(nodes) > mostNodes || len(edges) > mostEdges {
		return ""
	}
	return "```mermaid\nflowchart LR\n" + strings.Join(append(nodes, edges...), "\n") + "\n```"
}

// nodeLabel writes every sign as an entity, so that no title is syntax.
func nodeLabel(t *plan.Task) string {
	var b strings.Builder
	for _, r := range t.ID + " " + shorten.ToChars(strings.ReplaceAll(sanitize.Line(t.Title), "`", ""), labelLength) {
		isVisibleNonASCII := r > unicode.MaxASCII && !unicode.IsSpace(r)
		if isVisibleNonASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,./", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	// Mermaid takes "direction TB" for a statement even inside quotes.
	return strings.ReplaceAll(b.String(), "direction ", "direction#32;")
}
