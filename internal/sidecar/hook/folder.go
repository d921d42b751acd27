package hook

import (
	"fmt"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/sanitize"
)

// folderNotice tells a subagent where the repository is, if it starts in another folder.
func (c *call) folderNotice() string {
	if dir, err := checkout.RealPath(c.input.Dir); c.input.Dir == "" || err != nil || dir == c.root {
		return ""
	}
	return fmt.Sprintf("The repository is the folder %s. The paths in your brief start there, so run commands there.", sanitize.Line(c.root))
}
