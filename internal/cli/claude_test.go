package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

func TestClaudeCommand(t *testing.T) {
	bin, repo, folder := t.TempDir(), t.TempDir(), store.Open(t.TempDir())
	p := plan.Empty()
	p.Tasks = []plan.Task{{ID: "T1", Title: "Work", Mode: "code", Status: plan.Pending}}
	if err := folder.Start(p, ""); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(bin, "claude"), []byte("#!/bin/sh\necho started \"$@\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, path, want string
		code             int
		bound            bool
	}{
		{"run t1 --print", "", "task T1 of Baton", exitOK, true},
		{"-- --model haiku", bin, "started --mcp-config", exitOK, false},
		{"refine briefly -- --model haiku", bin, "} --model haiku", exitOK, false},
		{"run", "", "install Claude Code, or use --print", exitFailure, false},
		{"run T9", bin, "Unknown task: T9", exitFailure, false},
		{"run T1 be brief --budget-usd 2.5 --check true --print", "", "--max-budget-usd 2.5", exitOK, true},
		{"run be brief", bin, "added:\n\nbe brief", exitOK, false},
		{"run --delegate always", bin, "Give T1 to a subagent", exitOK, false},
		{"run --time-limit=-1", bin, "--time-limit must be", exitUsage, false},
		{"walk", bin, `"walk" is not a command`, exitUsage, false},
	} {
		t.Setenv("PATH", c.path)
		var out strings.Builder
		args := append([]string{"claude", "--repo", repo, "--state", folder.Dir()}, strings.Fields(c.args)...)
		code := Main(t.Context(), args, Console{Out: &out, Err: &out})
		if _, bound, _ := folder.Run(); code != c.code || bound != c.bound || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: code %d, bound %v: %.300s", c.args, code, bound, out.String())
		}
	}
}
