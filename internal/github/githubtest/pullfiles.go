package githubtest

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/baton-action/baton/internal/lists"
)

// GitHub's limits.
const (
	maxPullFiles  = 3000
	maxPatchLines = 3000 // GitHub states no number, and leaves out patches of about this size
)

func (s *Server) listFiles(c call, i *issue) reply {
	changes := s.changes(i.pull.baseSHA, i.pull.headSHA)
	return page(s, c, lists.First(changes, maxPullFiles), func(c change) object {
		patch := c.patch()
		o := object{"filename": c.path, "status": c.status, "additions": strings.Count(patch, "\n+"), "deletions": strings.Count(patch, "\n-")}
		if c.previous != "" {
			o["previous_filename"] = c.previous
		}
		if patch != "" && strings.Count(patch, "\n") < maxPatchLines && !strings.Contains(patch, "\x00") {
			o["patch"] = patch
		}
		return o
	})
}

// patch returns the hunks of the change as GitHub does: with no header and no final line break.
func (c change) patch() string {
	unified := string(diff.Diff("a", []byte(c.was), "b", []byte(strings.TrimSuffix(c.now, Removed))))
	_, hunks, _ := strings.Cut(unified, "\n+++ b\n")
	return strings.TrimSuffix(hunks, "\n")
}
