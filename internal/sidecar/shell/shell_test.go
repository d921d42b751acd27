package shell

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

var gitLines = map[string]Git{
	"git status --short": {Reads: true},
	"git --no-pager -C sub diff origin/main...HEAD -- '*.go'":   {Reads: true},
	"git log @{u}..HEAD --oneline 2>&1 | head -5":               {Reads: true},
	"cd sub && git branch --show-current; git show 2>/dev/null": {Reads: true},
	"git diff --output-indicator-new=x":                         {Reads: true},
	"git add a b && git commit -m 'a > b; c'":                   {Writes: true},
	"git commit -m \"$(cat <<'EOF'\nIt's `done`\nEOF\n)\"":      {Writes: true},
	"git commit -F - <<'EOF'\n$(text)\nEOF":                     {Writes: true},
	"git push -u origin HEAD && git rev-parse HEAD":             {Reads: true, Writes: true},
	"/actions/v1/scripts/git-push.sh origin baton/issue-1":      {Writes: true},
}

var otherLines = []string{
	"", "ls", "echo git", "git", "git diff '", "./git status", "scripts/git-push.sh origin x",
	"git status; touch a", "git status\ntouch a", "git status | tee a", "git status &", "git diff > a", "git diff >& a", "git diff &>> a",
	"git diff $(touch a)", "git diff `touch a`", "git diff <(touch a)", `git commit -m "$(touch a)"`, "git commit -m $(echo a --b)",
	"git commit -F - <<EOF\n$(touch a)\nEOF", "GIT_EXTERNAL_DIFF=x git diff", "export A=1; git diff", "git() { :; }; git diff",
	"git -c core.pager=x log", "git diff --output=a", "git diff --outp a", `git diff --out\put=a`, `git diff "--out"'put=a'`,
	"git diff --{output=a,stat}", "git diff $'--output=a'", "git diff $OPTION", "git grep -nOvi x",
	"git checkout -- .", "git apply a.patch", "git reset --hard", "git branch -D main", "git config a b", "git stash",
	"git push --force", "git push origin +main", "git push origin :main", "git push --receive-pack=x",
	"git status " + strings.Repeat("a", MaxBytes),
}

func TestOnlyGit(t *testing.T) {
	for line, want := range gitLines {
		if got, err := OnlyGit(line); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", line, got, err)
		}
	}
	for _, line := range otherLines {
		if _, err := OnlyGit(line); err == nil {
			t.Errorf("%.60q was accepted", line)
		}
	}
}

func TestWords(t *testing.T) {
	got := Words(`cat "${DIR}/a b" c\ d > $DIR/'e'`, func(string) string { return "/x" })
	if want := []string{"cat", "/x/a b", "c d", "/x/e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzOnlyGit(f *testing.F) {
	for line := range gitLines {
		f.Add(line)
	}
	for _, line := range otherLines[:len(otherLines)-1] {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		Words(line, func(string) string { return "" })
		if _, err := OnlyGit(line); err != nil {
			return
		}
		file, _ := parse(line)
		for node := range syntax.Preorder(file) {
			call, ok := node.(*syntax.CallExpr)
			if !ok {
				continue
			}
			if program, _ := literal(call.Args[0]); program != "git" && !slices.Contains(companions, program) && !strings.Contains(program, "/scripts/git-push.sh") {
				t.Errorf("%q was accepted, and runs %q", line, program)
			}
		}
	})
}
