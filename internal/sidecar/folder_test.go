package sidecar

import (
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/store"
)

func TestCheckoutInAFolderOfTheWorkspace(t *testing.T) {
	for _, command := range []store.Command{store.CommandRun, store.CommandRefine} {
		job := testJob(command)
		job.Folder = "my app"
		place := testPlace(t, "place")
		handoff, err := HandOff(place, job)
		must(t, err)
		for text, want := range map[string]string{
			handoff.MCPConfig:  `"--repo","${GITHUB_WORKSPACE}/my app"`,
			handoff.ClaudeArgs: `--repo \"${GITHUB_WORKSPACE}/my app\" --require-run`,
			handoff.Prompt:     "checked out in the folder `my app`",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %.300q lacks %q", command, text, want)
			}
		}
		if run, _, err := store.Open(place.StateDir()).Run(); err != nil || !run.MustPush {
			t.Errorf("%s: the run is %+v, %v", command, run, err)
		}
	}
}
