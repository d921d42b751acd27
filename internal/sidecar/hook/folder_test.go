package hook

import (
	"path/filepath"
	"testing"

	"github.com/baton-action/baton/internal/store"
)

func TestAgentStartsAboveTheCheckout(t *testing.T) {
	s := newSession(t, store.Run{Command: store.CommandRun})
	above := filepath.Dir(s.repo)
	s.want(s.fire("SubagentStart", "scribe", nil).ForEvent.Context, "")
	s.want(s.fire("SubagentStart", "scribe", object{"cwd": above}).ForEvent.Context, "The repository is the folder ")
	for path, want := range map[string]string{"repo/a.txt": "", "repo/secret/a.txt": "may not edit secret/a.txt", "tools/a.txt": "outside the checkout"} {
		s.want(s.fire(preToolUse, "scribe", object{"cwd": above, "tool_name": "Write", "tool_input": file(path)}).ForEvent.Reason, want)
	}
}
