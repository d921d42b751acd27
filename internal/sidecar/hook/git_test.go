package hook

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/store"
)

func TestAModeThatMayOnlyCommit(t *testing.T) {
	s := startRun(t)
	s.git("init", "--quiet", filepath.Join(s.repo, "../other"))
	s.rule([]ruling{
		{"", "Bash", command("git remote -v && git branch -av && git stash list | sort"), ""},
		{"", "Bash", command("git restore --staged src && git commit -qm \"$(cat <<'EOF'\nDo it\nEOF\n)\" && git push origin work"), ""},
		{"", "Bash", command("git push origin HEAD:main"), "not a plain push of the current branch"},
		{"", "Bash", command("git commit --amend"), "may not be amended"},
		{"", "Bash", command("git -C ../other commit -m x"), "no part of the repository"},
		{"", "Bash", command("git rm src/main.go"), "may not remove src/main.go"},
		{"", deleteFiles, object{"paths": []string{"src/main.go"}}, "may not remove src/main.go"},
		{"", deleteFiles, object{"paths": []string{"src/gone.go"}}, ""},
		{"review", "Bash", command("git config --get user.name"), ""},
		{"review", "Bash", command("git restore --staged src"), "may not stage"},
	})
	s.must(s.folder.SaveRun(store.Run{Command: store.CommandRun, Modes: mode.Builtin(), SharedBranches: []string{"work"}}))
	s.want(s.try("", "Bash", command("git push")), "not this run's own branch")
}

func TestNoModeAmendsInARunThatPushes(t *testing.T) {
	s := newSession(t, store.Run{MustPush: true})
	s.rule([]ruling{
		{"", "Bash", command("git commit -a --amend --no-edit"), "Make a new commit"},
		{"", "Bash", command("git commit -m 'Explain --amend'"), ""},
	})
}

func TestAModeMayRemoveWhatItMayEdit(t *testing.T) {
	s := newSession(t, store.Run{})
	s.change(func(state *store.State) { state.Mode = mode.Docs })
	s.rule([]ruling{
		{"", "Bash", command("git rm docs/manual.md"), ""},
		{"", "Bash", command("cd docs && git rm manual.md ../src/main.go"), "may not remove src/main.go"},
	})
}
