package diffplan

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/diffplan/patch"
	"github.com/baton-action/baton/internal/filekind"
	"github.com/baton-action/baton/internal/lists"
)

// A file is a change, with what its path and its patch say of it.
type file struct {
	Change
	kind filekind.Kind
	risk *risk
	area string
	// subjects are the changed files of code that a test is named after.
	subjects []*file
	// digest identifies the changed lines, wherever in the file they are.
	digest string
	// diff has the lines before and after the change, and old and head each have one side of them.
	diff      []patch.Line
	old, head *source
	// isWhole is set if those are all of the file's lines, and not only the hunks or none.
	isWhole bool
	// edits are the changes to the file's code, without those that only move or format it.
	edits []*edit
}

// readFile joins a change with the checkout's text of the file. That is read only where the
// patch confirms it, so that the result is the same on the base, the head and the merge commit.
func readFile(c Change, textOf func(path string) string) *file {
	hunks := patch.Parse(c.Patch)
	f := &file{Change: c, kind: filekind.Of(c.Path), diff: patch.Excerpt(hunks)}
	f.digest = f.digestOfChanges()
	switch {
	case f.kind == filekind.Derived || f.kind == filekind.Data:
		f.diff = nil
	case len(hunks) == 0 && c.Additions+c.Deletions > 0: // GitHub left the patch out.
	case c.Status == added || c.Status == removed:
		f.isWhole = true
	default:
		for _, path := range lists.Unique([]string{c.Path, f.oldPath()}) {
			text := textOf(path)
			if lines, fits := patch.Whole(hunks, text); fits && text != "" {
				f.diff, f.isWhole = lines, true
				break
			}
		}
	}
	f.old, f.head = newSource(f.oldPath(), f.diff, patch.Added), newSource(c.Path, f.diff, patch.Removed)
	if !checkout.IsHandWritten([]byte(cmp.Or(f.head.text, f.old.text)), f.kind) {
		f.kind, f.old, f.head = filekind.Derived, &source{}, &source{}
	}
	f.risk = riskOf(c.Path, f.kind)
	return f
}

func (f *file) oldPath() string { return cmp.Or(f.PreviousPath, f.Path) }

// digestOfChanges leaves out line numbers and unchanged lines, which a rebase alters.
func (f *file) digestOfChanges() string {
	changed := lists.Filter(f.diff, func(l patch.Line) bool { return l.Op != patch.Kept })
	texts := lists.Map(changed, func(l patch.Line) string { return string(l.Op) + l.Text })
	return digestOf(slices.Concat([]string{f.Path, f.PreviousPath, fmt.Sprint(f.Status, f.Additions, f.Deletions)}, texts))
}

func digestOf(texts []string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\n")))
	return hex.EncodeToString(sum[:6])
}

// digestOfFiles identifies the changes to all of the files, in any order.
func digestOfFiles(files []*file) string {
	return digestOf(slices.Sorted(slices.Values(lists.Map(files, func(f *file) string { return f.digest }))))
}

// lines counts the changed lines that someone has to read.
func (f *file) lines() int {
	if f.kind == filekind.Derived || f.Status == removed {
		return 0
	}
	return f.Additions + f.Deletions
}

// topScore is the score of the file's riskiest edit, or 0 if it has none.
func (f *file) topScore() (score float64) {
	for _, e := range f.edits {
		score = max(score, e.score)
	}
	return score
}

func paths(files []*file) []string {
	return lists.Map(lists.First(files, MaxTaskFiles), func(f *file) string { return f.Path })
}

// isProgram reports whether files of the kind are in a programming language.
func isProgram(kind filekind.Kind) bool {
	return kind == filekind.Code || kind == filekind.Sample || kind == filekind.Test
}
