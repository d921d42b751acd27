package dag

import (
	"fmt"
	"testing"
)

func TestTheDependencyThatClosesACycleIsRefused(t *testing.T) {
	g := New(4)
	if !g.Add(1, 2) || !g.Add(0, 1) || g.Add(2, 0) || g.AddExplicit(2, 1) {
		t.Error("only the first two dependencies should be accepted")
	}
	if added, refused := g.AddAll(2, []int{0, 2, 3}); fmt.Sprint(added, refused) != "[3] [0 2]" {
		t.Errorf("added %v and refused %v", added, refused)
	}
	if g.Add(3, 0) {
		t.Error("0 waits for 3 indirectly, so 3 cannot wait for 0")
	}
}

func TestReducedKeepsAnImpliedDependencyOnlyIfItIsExplicit(t *testing.T) {
	g := New(4)
	g.Add(2, 0)
	g.Add(2, 1)
	g.Add(1, 0)
	g.Add(3, 2)
	g.AddExplicit(3, 0)
	if got := fmt.Sprint(g.Reduced()); got != "[[] [0] [1] [0 2]]" {
		t.Errorf("got %s", got)
	}
}

func TestOrderMovesDependenciesAhead(t *testing.T) {
	g := New(4)
	g.Add(0, 2)
	if got := fmt.Sprint(g.Order(), g.Positions()); got != "[2 0 1 3] [1 2 0 3]" {
		t.Errorf("got %s", got)
	}
}

func TestSortListsWhatIsReachedAndFindsCycles(t *testing.T) {
	dependencies := map[string][]string{"a": {"b", "d"}, "b": {"c"}, "c": {"b"}, "d": {"c"}, "e": {"a"}}
	order, cycles := Sort([]string{"a"}, func(node string) []string { return dependencies[node] })
	if got := fmt.Sprint(order, cycles); got != "[c b d a] [[b c b]]" {
		t.Errorf("got %s", got)
	}
}
