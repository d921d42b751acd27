package sidecar

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sidecar/hook"
	"github.com/baton-action/baton/internal/sidecar/shell"
	"github.com/baton-action/baton/internal/store"
)

func TestDocStatesTheLimits(t *testing.T) {
	doc, err := os.ReadFile("../../docs/sidecar.md")
	must(t, err)
	for _, row := range []string{
		fmt.Sprintf("`claude_args` | %d KiB", MaxArgsBytes>>10),
		fmt.Sprintf("`refine` | %d KiB", MaxGuidanceBytes>>10),
		fmt.Sprintf("`sidecar` off | %d KiB", MaxChecklistBytes>>10),
		fmt.Sprintf("check | %.0f minutes", gate.DefaultTimeout.Minutes()),
		fmt.Sprintf("output | %d tokens", gate.MaxOutputTokens),
		fmt.Sprintf("review | %d", orchestrate.MaxFindings),
		fmt.Sprintf("input | %d MiB", hook.MaxInputBytes>>20),
		fmt.Sprintf("parsed | %d KiB", shell.MaxBytes>>10),
		fmt.Sprintf("path | %d bytes", hook.MaxPathBytes),
		fmt.Sprintf("look | %d", gate.MaxCommits),
		fmt.Sprintf("files | %d MiB", store.MaxLedgerBytes>>20),
		fmt.Sprintf("ends | %d", hook.MaxStopsWithoutProgress),
		fmt.Sprintf("in all | %d", hook.MaxBlockedStops),
	} {
		if !strings.Contains(string(doc), row+" |") {
			t.Errorf("docs/sidecar.md lacks %q", row)
		}
	}
}
