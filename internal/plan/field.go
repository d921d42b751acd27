package plan

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
)

// Field is the JSON name of a task's field that an [Edit] can set.
type Field string

// A field says how to read and write one [Field]. Editing, merging and applying a
// run's changes all loop over the same list of them.
type field struct {
	name Field
	// planned is set if the planner fills the field in.
	planned bool
	// apply sets the field from the edit and reports whether that changed it.
	apply func(*Edit, *Task) bool
	// copyToEdit sets the edit's field to the task's value.
	copyToEdit func(*Edit, *Task)
	// isSet reports whether the edit sets the field.
	isSet func(*Edit) bool
	// unset takes the field out of the edit.
	unset func(*Edit)
	// digest returns a short hash of the task's value.
	digest func(*Task) string
}

var fields = []field{
	titleField(),
	textField("description", true, func(e *Edit) **string { return &e.Description }, func(t *Task) *string { return &t.Description }),
	textField("mode", true, func(e *Edit) **string { return &e.Mode }, func(t *Task) *string { return &t.Mode }),
	statusField(),
	textField("summary", false, func(e *Edit) **string { return &e.Summary }, func(t *Task) *string { return &t.Summary }),
	textField("notes", false, func(e *Edit) **string { return &e.Notes }, func(t *Task) *string { return &t.Notes }),
	textField("verification", false, func(e *Edit) **Verification { return &e.Verification }, func(t *Task) *Verification { return &t.Verification }),
	listField("dependencies", func(e *Edit) **[]string { return &e.Dependencies }, func(t *Task) *[]string { return &t.Dependencies }),
	listField("acceptance", func(e *Edit) **[]string { return &e.Acceptance }, func(t *Task) *[]string { return &t.Acceptance }),
	listField("files", func(e *Edit) **[]string { return &e.Files }, func(t *Task) *[]string { return &t.Files }),
	listField("planning_references", func(e *Edit) **[]string { return &e.PlanningReferences }, func(t *Task) *[]string { return &t.PlanningReferences }),
}

func textField[T ~string](name Field, planned bool, inEdit func(*Edit) **T, inTask func(*Task) *T) field {
	return field{
		name:    name,
		planned: planned,
		apply: func(e *Edit, t *Task) bool {
			value := *inEdit(e)
			if value == nil || *value == *inTask(t) {
				return false
			}
			*inTask(t) = *value
			return true
		},
		copyToEdit: func(e *Edit, t *Task) { *inEdit(e) = new(*inTask(t)) },
		isSet:      func(e *Edit) bool { return *inEdit(e) != nil },
		unset:      func(e *Edit) { *inEdit(e) = nil },
		digest:     func(t *Task) string { return digest(string(*inTask(t))) },
	}
}

// titleField keeps the old title as the quote of an ask that lost its own when the comment
// was cut. Nothing else would tell afterwards which ask the task stands for.
func titleField() field {
	f := textField("title", true, func(e *Edit) **string { return &e.Title }, func(t *Task) *string { return &t.Title })
	setTitle := f.apply
	f.apply = func(e *Edit, t *Task) bool {
		old := t.Title
		changed := setTitle(e, t)
		if lacksQuote := t.Quote == "" && t.Origin == FromRequest && t.Matchable(); changed && lacksQuote {
			t.Quote = old
		}
		return changed
	}
	return f
}

// statusField also clears the check's result when a task is reopened or skipped, since that
// result was about the work that completed the task.
func statusField() field {
	f := textField("status", false, func(e *Edit) **Status { return &e.Status }, func(t *Task) *Status { return &t.Status })
	setStatus := f.apply
	f.apply = func(e *Edit, t *Task) bool {
		wasComplete := t.Status == Complete
		changed := setStatus(e, t)
		if changed && wasComplete {
			t.Verification = ""
		}
		return changed
	}
	return f
}

func listField(name Field, inEdit func(*Edit) **[]string, inTask func(*Task) *[]string) field {
	return field{
		name:    name,
		planned: true,
		apply: func(e *Edit, t *Task) bool {
			value := *inEdit(e)
			if value == nil || slices.Equal(*value, *inTask(t)) {
				return false
			}
			*inTask(t) = lists.MoveToEnd([]string{}, *value)
			return true
		},
		copyToEdit: func(e *Edit, t *Task) { *inEdit(e) = new(append([]string{}, *inTask(t)...)) },
		isSet:      func(e *Edit) bool { return *inEdit(e) != nil },
		unset:      func(e *Edit) { *inEdit(e) = nil },
		digest:     func(t *Task) string { return digest(fmt.Sprintf("%q", *inTask(t))) },
	}
}

func (f field) isEmpty(t *Task) bool { return f.digest(t) == f.digest(&Task{}) }

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:5])
}

// fingerprint identifies a planned task from one planning to the next, as long
// as the author leaves its words alone.
func (t *Task) fingerprint() string {
	if t.Key != "" {
		return digest(t.Key)
	}
	return cmp.Or(t.Fingerprint, digest(strings.ToLower(t.Quote+"\n"+t.Title)))
}

// quoteFingerprint identifies a task whose title was edited, by its quote alone.
func (t *Task) quoteFingerprint() string {
	if t.Key != "" || t.Fingerprint != "" {
		return t.fingerprint()
	}
	return digest(strings.ToLower(t.Quote))
}
