package locate

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// filesOfAsk returns the files of a plan whose first task is the text, each new one with a mark.
func filesOfAsk(t *testing.T, root string, task plan.Task) string {
	t.Helper()
	p := planOf("Tidy up", task, ask(mode.Ask, "Why?"))
	attach(t, root, &p, task.Quote)
	return strings.Join(lists.Map(p.Files, func(f plan.File) string {
		if f.New {
			return f.Path + " (new)"
		}
		return f.Path
	}), ", ")
}

func TestPathsWithSpaces(t *testing.T) {
	root := t.TempDir()
	for _, path := range []string{
		"Assets/Game Scripts/Player.cs", "Assets/Scripts/Player.cs", "My App/Old Views (v1)/Main View.swift",
		"docs/User Guide.md", "docs/利用 手順.md", "bin/check", "config/app.yml",
	} {
		write(t, root, path, "text\n")
	}
	for text, want := range map[string]string{
		"Rename the helper in `Assets/Game Scripts/Player.cs`":   "Assets/Game Scripts/Player.cs",
		"Rename the helper in Assets/Game Scripts/Player.cs.":    "Assets/Game Scripts/Player.cs",
		`Rename the helper in "Game Scripts/Player.cs"`:          "Assets/Game Scripts/Player.cs",
		`Rename the helper in Assets\Game Scripts\Player.cs`:     "Assets/Game Scripts/Player.cs",
		`Rename the helper in Assets/Game\ Scripts/Player.cs`:    "Assets/Game Scripts/Player.cs",
		"Rename the helper in Assets/Game%20Scripts/Player.cs":   "Assets/Game Scripts/Player.cs",
		"Rename the helper in the Game Assets/Scripts/Player.cs": "Assets/Scripts/Player.cs",
		"Split My App/Old Views (v1)/Main View.swift in two":     "My App/Old Views (v1)/Main View.swift",
		"Update `User Guide.md`":                                 "docs/User Guide.md",
		"Update docs/利用 手順.md":                                   "docs/利用 手順.md",
		"Create Assets/Game Scripts/Enemy.cs":                    "Assets/Game Scripts/Enemy.cs (new)",
		"Create `docs/Admin Guide.md`":                           "docs/Admin Guide.md (new)",
		"Make `bin/check config/app.yml` pass":                   "bin/check, config/app.yml",
	} {
		if got := filesOfAsk(t, root, ask(mode.Code, text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAFileThatIsNotCheckedOutIsNotNew(t *testing.T) {
	root := t.TempDir()
	write(t, root, "web/page.js", "page\n")
	write(t, root, "api/v1/server.go", "package v1\n")
	write(t, root, ".gitmodules", "[submodule \"core\"]\n\tpath = libs/core\n")
	for _, line := range []string{"init", "add .", "-c user.name=Test -c user.email=test@example.com commit --no-gpg-sign -m Start", "sparse-checkout set web"} {
		if out, err := exec.Command("git", append([]string{"-C", root}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
	for text, want := range map[string]string{
		"A timeout in api/v1/server.go": "api/v1/server.go",
		"Add v1/server.go":              "api/v1/server.go",
		"Add libs/core/src/time.c":      ".gitmodules", // It has the words, and is what declares the folder.
		"Add api/v1/client.go":          "api/v1/client.go (new)",
	} {
		if got := filesOfAsk(t, root, ask(mode.Code, text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	listed := ask(mode.Code, "Hurry")
	listed.Files = []string{"api/v1/server.go", "libs/core/time.c", "web/new.js"}
	if got, want := filesOfAsk(t, root, listed), "api/v1/server.go, libs/core/time.c, web/new.js (new)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
