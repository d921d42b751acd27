package orchestrate

import (
	"cmp"
	"math"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/transcript"
	"github.com/baton-action/baton/internal/window"
)

// What stays longest in the window comes last.
const (
	priorityEarlier = iota // summaries and notes that the latest brief did not need
	priorityRequest
	priorityFresh // those that it needed, and those written since
)

const requestKey = "request"

func summaryKey(id string) string { return "summary:" + id }
func notesKey(id string) string   { return "notes:" + id }

// openWindow returns the window, which starts with the request in it.
func (t turn) openWindow() (*window.Window, error) {
	if t.Window == nil {
		t.Window = &window.Window{}
		if _, err := t.putRequest(); err != nil {
			return nil, err
		}
	}
	t.Window.Fit(t.window)
	return t.Window, nil
}

// putRequest fills the room that fresher items leave, and returns the whole
// request, cleaned.
func (t turn) putRequest() (string, error) {
	request, err := t.store.Request()
	if err != nil {
		return "", err
	}
	return t.holdRequest(request), nil
}

func (t turn) holdRequest(request string) string {
	request = strings.TrimSpace(sanitize.Clean(request))
	t.Window.Put(requestKey, request, priorityRequest, t.window)
	return request
}

// remember puts the summary and the notes into the window, if the edit set them.
func (t turn) remember(task *plan.Task, e plan.Edit) error {
	if e.Summary == nil && e.Notes == nil {
		return nil
	}
	w, err := t.openWindow()
	if err != nil {
		return err
	}
	if e.Notes != nil {
		w.Put(notesKey(task.ID), sanitize.Clean(task.Notes), priorityFresh, t.window)
	}
	if e.Summary != nil {
		w.Put(summaryKey(task.ID), sanitize.Clean(task.Summary), priorityFresh, t.window)
	}
	return nil
}

func (t turn) forget(id string) {
	if t.Window != nil {
		t.Window.Put(notesKey(id), "", 0, t.window)
		t.Window.Put(summaryKey(id), "", 0, t.window)
	}
}

// Usage is how full a context is, in tokens.
type Usage struct {
	Current    int     `json:"current"`
	Max        int     `json:"max"`
	Percentage float64 `json:"percentage"`
}

func usage(current, size int) Usage {
	return Usage{Current: current, Max: size, Percentage: math.Round(10000*float64(current)/float64(size)) / 100}
}

// Where Claude Code has not told the hooks the size of the model's context, the
// usual one is assumed until the use shows that it is the long one.
const usualContext, longContext = 200_000, 1_000_000

// Usage returns the use of the window, and the model's own where a hook has
// named a transcript that can be read.
func (s *Session) Usage() (ours Usage, model *Usage, err error) {
	t, err := s.view()
	if err != nil {
		return Usage{}, nil, err
	}
	w, err := t.openWindow()
	if err != nil {
		return Usage{}, nil, err
	}
	if used, err := transcript.Read(t.Agent.Transcript); err == nil {
		size := cmp.Or(max(0, t.Agent.ContextWindow), usualContext)
		if used.Context > size {
			size = max(longContext, used.Context)
		}
		model = new(usage(used.Context, size))
	}
	return usage(w.Tokens(), s.window), model, nil
}
