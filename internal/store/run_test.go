package store

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baton-action/baton/internal/mode"
)

func FuzzRunOutline(f *testing.F) {
	for _, text := range []string{"", "A role.", `ends in \`, `\\"`, `"roleDefinition":"x","slug":"y`, `a"roleDefinition`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		blank([]byte(text), "roleDefinition") // a damaged file must not panic
		text = strings.ToValidUTF8(text, "")
		outline := mode.Mode{Slug: "a", Name: text, Groups: []mode.Grant{{Group: mode.Edit, FileRegex: text}}}
		whole := outline
		whole.RoleDefinition, whole.CustomInstructions = text, text
		s := Open(t.TempDir())
		if err := s.SaveRun(Run{Command: CommandRun, Modes: mode.Set{whole, whole}}); err != nil {
			t.Fatal(err)
		}
		got, found, err := s.RunOutline()
		if diff := cmp.Diff(Run{Version: Version, Command: CommandRun, Modes: mode.Set{outline, outline}}, got); diff != "" || !found {
			t.Error(diff, err)
		}
	})
}
