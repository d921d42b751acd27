package lists

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestOperationsKeepTheOrderAndTheirArgument(t *testing.T) {
	items := []string{"b", "A", "b", "a"}
	for name, c := range map[string][2][]string{
		"Map":       {Map(items, strings.ToUpper), {"B", "A", "B", "A"}},
		"Filter":    {Filter(items, func(s string) bool { return s != "b" }), {"A", "a"}},
		"First":     {append(First(items[:1:1], 2), First(items, 2)...), {"b", "b", "A"}},
		"Set":       {slices.Sorted(maps.Keys(Set(items))), {"A", "a", "b"}},
		"GroupBy":   {Map(GroupBy(items, strings.ToLower), func(group []string) string { return strings.Join(group, "") }), {"bb", "Aa"}},
		"Unique":    {Unique(items), {"b", "A", "a"}},
		"UniqueBy":  {UniqueBy(items, strings.ToLower), {"b", "A"}},
		"MoveToEnd": {MoveToEnd(items, []string{"c", "b", "c"}), {"A", "a", "b", "c"}},
		"argument":  {items, {"b", "A", "b", "a"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %q, want %q", name, c[0], c[1])
		}
	}
	if Map(nil, strings.ToUpper) == nil {
		t.Error("Map returned nil, which is not a list in JSON")
	}
}

func TestFindPointsIntoTheList(t *testing.T) {
	items := []int{1, 2, 2}
	if got := Find(items, func(n int) bool { return n == 2 }); got != &items[1] {
		t.Errorf("got %v, want the second item", got)
	}
	if got := Find(items, func(n int) bool { return n == 3 }); got != nil {
		t.Errorf("got %d, want nil", *got)
	}
}
