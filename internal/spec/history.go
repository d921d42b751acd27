package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/git"
)

// ErrShallow is returned by [Editor.Backfill] where every file would seem to
// date from the oldest commit that was fetched.
var ErrShallow = errors.New("this is a shallow clone, which has no history to read: run git fetch --unshallow, or check out with fetch-depth: 0")

const gitTimeout = 2 * time.Minute

// statusWithin is the last line on which a "status:" is taken for the front
// matter's, and not for an example in the text.
const statusWithin = 40

// A history is what git knows of one README.
type history struct {
	created, updated  time.Time
	author, completed string
	transitions       []transition
}

// history reads the log of all specs in one pass, by path in the repository.
func (f *Folder) history(ctx context.Context) (map[string]*history, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	shallow, err := git.Output(ctx, f.repo.Name(), "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, fmt.Errorf("git cannot read the history: %w", err)
	}
	if strings.TrimSpace(shallow) == "true" {
		return nil, ErrShallow
	}
	// The options keep the user's configuration from running programs or
	// changing the output.
	log, err := git.Output(ctx, f.repo.Name(), "log", "--reverse", "--topo-order", "--format=%x00%aI %aN", "--patch", "--root", "--unified=0", "--find-renames",
		"--relative", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--",
		":(glob)"+f.dir+"/**/"+f.config.Structure.DefaultFile, ":(glob)"+f.dir+"/**/"+specKitFile)
	if err != nil {
		return nil, fmt.Errorf("git cannot read the history: %w", err)
	}
	reader := logReader{histories: map[string]*history{}}
	for line := range strings.Lines(log) {
		reader.take(strings.TrimRight(line, "\r\n"))
	}
	return reader.histories, nil
}

// A logReader follows the patches of a log, oldest first.
type logReader struct {
	histories map[string]*history
	at        time.Time
	author    string
	// file is the history that the patch is for, and line the number of the
	// next line that it adds, or 0 in its header.
	file *history
	line int
}

func (r *logReader) take(line string) {
	switch start, rest, _ := strings.Cut(line, " "); {
	case strings.HasPrefix(line, "\x00"):
		r.at, r.author = parseTime(start[1:]), rest
	case start == "diff":
		r.file, r.line = nil, 0
	case start == "@@":
		_, added, _ := strings.Cut(rest, "+")
		number, _ := strconv.Atoi(added[:max(strings.IndexAny(added, ", "), 0)])
		r.line = max(number, 1)
	case r.line == 0:
		r.header(line)
	case strings.HasPrefix(line, "+"):
		if r.line++; r.file != nil && start == "+status:" && r.line <= statusWithin {
			r.status(rest)
		}
	}
}

func (r *logReader) header(line string) {
	if from, ok := strings.CutPrefix(line, "rename from "); ok {
		r.file = r.histories[from]
		delete(r.histories, from)
		return
	}
	name, ok := strings.CutPrefix(line, "rename to ")
	if !ok {
		name, ok = strings.CutPrefix(strings.TrimSuffix(line, "\t"), "+++ ")
	}
	if ok && name != "/dev/null" {
		r.file = cmp.Or(r.file, r.histories[name], &history{created: r.at, author: r.author})
		if r.histories[name] = r.file; r.at.After(r.file.updated) {
			r.file.updated = r.at
		}
	}
}

// status takes the first status that a patch adds.
func (r *logReader) status(value string) {
	value, _, _ = strings.Cut(value, "#")
	value = strings.Trim(value, " \t\r'\"")
	h := r.file
	r.file = nil
	if n := len(h.transitions); !slices.Contains(Statuses(), value) || n > 0 && h.transitions[n-1].status == value {
		return
	}
	h.transitions = append(h.transitions, transition{value, timestamp(r.at)})
	if value == Complete {
		h.completed = timestamp(r.at)
	}
}
