package gate

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand runs the line with cmd, which does its own parsing of quotes.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}
