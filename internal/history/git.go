package history

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/git"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

const (
	// GitTimeout bounds all that [Git] does for one request.
	GitTimeout = 10 * time.Second
	// maxCommits is how many of a place's last commits are read.
	maxCommits = 30
)

// Git looks in the clone that holds the folder Dir, and finds changes only. The places'
// lines are those of the working tree, which may have uncommitted changes.
type Git struct{ Dir string }

// Look implements [Source].
func (g Git) Look(ctx context.Context, r Request) Result {
	result := Result{places: r.Places, Issues: Outcome{Err: ErrUnavailable}}
	if len(r.Places) == 0 {
		return result
	}
	ctx, cancel := context.WithTimeout(ctx, GitTimeout)
	defer cancel()
	if reader, err := openClone(ctx, g.Dir, cmp.Or(r.Commit, "HEAD")); err != nil {
		result.Changes.Err = fmt.Errorf("%w: %w", ErrUnavailable, err)
	} else {
		result.Changes = findChanges(ctx, reader, r)
	}
	return result
}

// gitReader is the changeReader for a local clone.
type gitReader struct {
	dir, head string
	isShallow bool
	// name is that of the clone's folder, and remote the zero value unless one is on GitHub.
	name   string
	remote remote
}

func openClone(ctx context.Context, dir, commit string) (gitReader, error) {
	out, err := git.Output(ctx, dir, "rev-parse", "--is-shallow-repository", "--show-toplevel", "--verify", "--end-of-options", commit+"^{commit}")
	if err != nil {
		return gitReader{}, err
	}
	answers := strings.Split(strings.TrimSpace(out), "\n")
	if len(answers) != 3 {
		return gitReader{}, fmt.Errorf("git rev-parse gave %q", out)
	}
	return gitReader{dir: dir, isShallow: answers[0] == "true", name: filepath.Base(answers[1]), head: answers[2], remote: findRemote(ctx, dir)}, nil
}

func (g gitReader) repository() string { return cmp.Or(g.remote.repository, g.name) }

func (g gitReader) read(ctx context.Context, places []plan.Place, refs []reference) (record, error) {
	rec := record{cited: map[reference]point{}}
	for _, place := range places {
		changes, err := g.changesOf(ctx, place)
		if err != nil {
			return record{}, err
		}
		rec.changes = append(rec.changes, changes)
	}
	for _, ref := range refs {
		if found, ok := g.findCited(ctx, ref); ok {
			rec.cited[ref] = found.landed
		}
	}
	var err error
	if slices.ContainsFunc(refs, func(ref reference) bool { return ref.version != "" }) {
		rec.tags, err = g.tags(ctx)
	}
	return rec, cmp.Or(err, ctx.Err())
}

// changesOf returns nothing for a file that was never committed.
func (g gitReader) changesOf(ctx context.Context, place plan.Place) ([]change, error) {
	start, end, err := g.committedLines(ctx, place)
	if err != nil || start > end {
		return nil, err
	}
	commits, err := git.Log(ctx, g.dir, "--max-count="+strconv.Itoa(maxCommits), fmt.Sprintf("-L%d,%d:%s", start, end, place.Path), g.head)
	if err != nil {
		return nil, err
	}
	// The oldest commit of a shallow clone seems to add every line, and so does a repository's only commit.
	if i := slices.IndexFunc(commits, func(c git.Commit) bool { return len(c.Parents) == 0 && (g.isShallow || c.Hash == g.head) }); i >= 0 {
		commits = commits[:i]
	}
	merges, err := g.mergesOf(ctx, commits)
	changes := lists.Map(commits, func(c git.Commit) change { return g.newChange(c, merges[c.Hash]) })
	slices.SortStableFunc(changes, func(a, b change) int { return b.landed.date.Compare(a.landed.date) })
	return changes, err
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// committedLines returns where the place's lines are in the head commit. start is past end if it has none of them.
func (g gitReader) committedLines(ctx context.Context, place plan.Place) (start, end int, err error) {
	pathspec := ":(literal)" + place.Path
	if listed, err := git.Output(ctx, g.dir, "ls-tree", g.head, "--", pathspec); err != nil || !strings.HasPrefix(listed, "100") { // the mode of a regular file
		return 1, 0, err
	}
	diff, err := git.Output(ctx, g.dir, "diff", "--unified=0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff", "--no-textconv", g.head, "--", pathspec)
	first, last := place.Start, max(place.End, place.Start)
	start, end = first, last
	for _, header := range hunkHeader.FindAllStringSubmatch(diff, -1) {
		oldStart, oldEnd := hunkLines(header[1], header[2])
		newStart, newEnd := hunkLines(header[3], header[4])
		if first > newEnd {
			start = first + oldEnd - newEnd
		} else if first >= newStart {
			start = oldStart
		}
		if last >= newStart {
			end = oldEnd + max(last-newEnd, 0)
		}
	}
	return start, end, err
}

// hunkLines reads one side of a hunk's header. For a side without lines, start is end plus one.
func hunkLines(lineDigits, countDigits string) (start, end int) {
	start, _ = strconv.Atoi(lineDigits) // the pattern allows only digits
	count, _ := strconv.Atoi(cmp.Or(countDigits, "1"))
	if count == 0 {
		start++
	}
	return start, start + count - 1
}

// findCited returns the commit that a hash names, or that merged a pull request.
func (g gitReader) findCited(ctx context.Context, ref reference) (change, bool) {
	args := []string{"--max-count=1", ref.hash + "^{commit}", "--"}
	if ref.pull > 0 {
		args = []string{"--max-count=1", "--extended-regexp", fmt.Sprintf(`--grep=^Merge pull request #%[1]d |\(#%[1]d\)$`, ref.pull), g.head, "--"}
	} else if ref.hash == "" {
		return change{}, false
	}
	commits, err := git.Log(ctx, g.dir, args...)
	if err != nil || len(commits) == 0 { // What looks like a hash is often none.
		return change{}, false
	}
	found := g.newChange(commits[0], nil)
	return found, ref.pull == 0 || found.pull == ref.pull
}

func (g gitReader) tags(ctx context.Context) (map[string]point, error) {
	// Only an annotated tag has the fields with a star, and it has no committer of its own.
	out, err := git.Output(ctx, g.dir, "for-each-ref", "--format=%(refname:strip=2) %(committerdate:unix)%(*committerdate:unix) %(*objectname) %(objectname)", "refs/tags")
	tags := map[string]point{}
	for line := range strings.Lines(out) {
		if fields := strings.Fields(line); len(fields) >= 3 {
			if seconds, err := strconv.ParseInt(fields[1], 10, 64); err == nil {
				tags[fields[0]] = point{fields[2], time.Unix(seconds, 0)}
			}
		}
	}
	return tags, err
}

// within also goes by dates, since a release from another branch may have a copy of an earlier change.
func (g gitReader) within(ctx context.Context, s span, _ []plan.Place, changes []change) ([]change, error) {
	out, err := git.Output(ctx, g.dir, "rev-list", cmp.Or(s.to.hash, g.head), "^"+s.from.hash, "--")
	inside := lists.Set(strings.Fields(out))
	return lists.Filter(changes, func(ch change) bool { return inside[ch.hash] && !ch.landed.date.Before(s.from.date) }), err
}
