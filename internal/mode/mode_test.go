package mode

import (
	"slices"
	"testing"
)

func TestBuiltinModes(t *testing.T) {
	modes := Builtin()
	if want := []string{Architect, Ask, Code, Debug, Docs, Orchestrator, Review, Test}; !slices.Equal(modes.Slugs(), want) {
		t.Fatalf("got %v", modes.Slugs())
	}
	for _, m := range modes {
		edits, runs := !slices.Contains([]string{Ask, Orchestrator, Review}, m.Slug), slices.Contains([]string{Code, Debug, Test}, m.Slug)
		if !m.May(Read) || m.May(Edit) != edits || m.May(Command) != runs || m.RoleDefinition == "" {
			t.Errorf("got %+v", m)
		}
	}
}

func TestACustomModeReplacesABuiltinOneWhole(t *testing.T) {
	modes := Builtin().With([]Mode{{Slug: Code}, {Slug: "Translator"}})
	if code, err := modes.Find("CODE"); err != nil || code.May(Edit) || len(modes) != 9 {
		t.Errorf("got %+v, %v among %d modes", code, err, len(modes))
	}
	const want = "Unknown mode: chief. Known modes: architect, ask, code, debug, docs, orchestrator, review, test"
	if _, err := Builtin().Find("chief"); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
