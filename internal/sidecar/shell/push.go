package shell

import (
	"fmt"
	"slices"
	"strings"
)

// remote is the only one that git may talk to.
const remote = "origin"

// checkPush allows a push of the current branch to the branch of that name on origin.
func (c Checkout) checkPush(operands []string) error {
	if len(operands) > 0 && operands[0] != remote {
		return fmt.Errorf("it pushes to %.80q, and not to %s", operands[0], remote)
	}
	branch := c.Branch()
	if slices.Contains(c.SharedBranches, branch) {
		return fmt.Errorf("it pushes to %.80q, which is not this run's own branch", branch)
	}
	isOwnName := func(ref string) bool {
		return branch != "" && strings.TrimPrefix(ref, "refs/heads/") == branch && !tables().DefaultBranches[branch]
	}
	for _, refspec := range operands[min(1, len(operands)):] {
		source, target, hasTarget := strings.Cut(refspec, ":")
		isOwnSource := source == "HEAD" || isOwnName(source)
		if !isOwnSource || hasTarget && !isOwnName(target) || strings.HasPrefix(refspec, "+") {
			return fmt.Errorf("%.80q is not a plain push of the current branch: push HEAD", refspec)
		}
	}
	return nil
}
