package spec

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"go.yaml.in/yaml/v3"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/textfile"
)

// An Editor changes the specs of a folder that it has to itself. Its Specs stay
// as they were when it was opened.
type Editor struct {
	*Folder
	mayEdit func(path string) error
	now     time.Time
}

const lockTimeout = 20 * time.Second

// editing orders this process's edits where folders cannot be locked.
var editing sync.Mutex

// Edit runs change as the only editor of the repository's specs. Before a file
// is written or moved, mayEdit gets its path in the repository and can refuse.
func Edit(repo string, now time.Time, mayEdit func(path string) error, change func(*Editor) error) error {
	editing.Lock()
	defer editing.Unlock()
	// Locking the folder itself leaves no file in the checkout.
	lock := flock.New(repo, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another process has been editing the specs for %v: try again", lockTimeout)
	}
	f, err := Open(repo)
	if err != nil {
		return err
	}
	defer f.Close()
	return change(&Editor{f, mayEdit, now})
}

// A Change sets some of a spec's keys. Nil or an empty status or priority leaves
// a key as it is, and an empty assignee removes it.
type Change struct {
	Status, Priority string
	Assignee         *string
	Tags             *[]string
}

func (c Change) apply(d *document) error {
	err := errors.Join(oneOf("status", c.Status, Statuses()), oneOf("priority", c.Priority, Priorities()))
	if err == nil && c.Status != "" {
		err = d.setText("status", c.Status)
	}
	if err == nil && c.Priority != "" {
		err = d.setText("priority", c.Priority)
	}
	if err == nil && c.Assignee != nil {
		err = d.setText("assignee", strings.TrimSpace(*c.Assignee))
	}
	if err == nil && c.Tags != nil {
		err = d.setList("tags", distinct(lists.Map(*c.Tags, strings.TrimSpace)))
	}
	return err
}

// Update applies the change, and reports whether that altered the file.
func (e *Editor) Update(s *Spec, c Change) (changed bool, err error) {
	if err := e.mayEdit(s.File()); err != nil {
		return false, err
	}
	d, err := e.document(s)
	if err != nil {
		return false, err
	}
	before := d.String()
	if len(d.pairs) == 0 && c != (Change{}) {
		// New keys would hide the status and date that the text states.
		err = errors.Join(d.setText("status", s.Status), d.setText("created", s.Created))
	}
	if err = errors.Join(err, c.apply(d)); err != nil || d.String() == before {
		return false, err
	}
	if err := e.keepTimes(d, s.Status); err != nil {
		return false, err
	}
	return true, e.save(s, d)
}

// keepTimes brings lean-spec's records up to date in a spec that has them.
func (e *Editor) keepTimes(d *document, was string) error {
	now, status := timestamp(e.now), strings.ToLower(d.text("status"))
	var errs []error
	if d.find("updated_at") >= 0 {
		errs = append(errs, d.setText("updated_at", now))
		if status == Complete && was != Complete && d.text("completed_at") == "" {
			errs = append(errs, d.setText("completed_at", now))
		}
	}
	list := d.value(transitionsKey)
	if status != was && list.Kind == yaml.SequenceNode && (list.Style&yaml.FlowStyle == 0 || len(list.Content) == 0) {
		errs = append(errs, d.addTransitions([]transition{{status, now}}, false))
	}
	return errors.Join(errs...)
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// Archive sets the status, moves the spec into the archive folder, and returns
// its new path. If it is cut short in between, calling it again finishes it.
func (e *Editor) Archive(s *Spec) (string, error) {
	if s.Shelved {
		_, err := e.Update(s, Change{Status: Archived})
		return s.Path, err
	}
	to := path.Join(archiveDir, s.Name)
	if _, err := e.root.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s is in the way: rename or remove it", path.Join(e.dir, to))
	}
	files, err := e.Files(s)
	for _, file := range files {
		if err == nil {
			err = e.mayEdit(path.Join(s.Path, file.Name))
		}
		if err == nil {
			err = e.mayEdit(path.Join(e.dir, to, file.Name))
		}
	}
	if err == nil {
		_, err = e.document(s)
	}
	if err == nil {
		err = e.root.MkdirAll(archiveDir, 0o777)
	}
	if err == nil {
		_, err = e.Update(s, Change{Status: Archived})
	}
	if err == nil {
		err = e.root.Rename(s.dir, to)
	}
	return path.Join(e.dir, to), err
}

func (e *Editor) document(s *Spec) (*document, error) {
	text, err := e.Read(s, s.Main)
	if err != nil {
		return nil, err
	}
	d, err := parseDocument(text)
	if err != nil {
		return nil, fmt.Errorf("%s was left untouched: %w", s.File(), err)
	}
	return d, nil
}

// save replaces the spec's README in one step, with the permissions that it had.
func (e *Editor) save(s *Spec, d *document) error {
	name := path.Join(s.dir, s.Main)
	info, err := e.root.Lstat(name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a link, and was left untouched: edit the file that it leads to", s.File())
	}
	old, err := textfile.ReadFile(e.root.FS(), name, MaxFileBytes)
	if err != nil {
		return err
	}
	byteOrderMark, isUTF8 := strings.CutSuffix(string(old), string(textfile.ToUTF8(old)))
	if !isUTF8 {
		return fmt.Errorf("%s is in UTF-16, and was left untouched: save it as UTF-8", s.File())
	}
	next := path.Join(s.dir, scratchName())
	err = writeNew(e.root, next, byteOrderMark+d.String())
	if err == nil {
		_ = e.root.Chmod(next, info.Mode().Perm()) // some mounts have no modes to set
		err = e.root.Rename(next, name)
	}
	if err != nil {
		_ = e.root.Remove(next)
		return fmt.Errorf("cannot write %s: %w", s.File(), textfile.Cause(err))
	}
	return nil
}

// scratchName is hidden, so that a scan passes over what a killed writer left.
func scratchName() string { return ".baton-" + rand.Text()[:8] + ".tmp" }

func writeNew(root *os.Root, name, text string) error {
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(text)
	return errors.Join(err, out.Sync(), out.Close())
}
