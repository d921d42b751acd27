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

// Items with a higher priority stay longer in the window.
const (
	priorityEarlier = iota // summaries and notes that the latest brief did not need
	priorityRequest
	priorityFresh // those that it needed, and those written since
)

const requestKey = "request"

func summaryKey(id string) string { return "summary:" + id }
func notesKey(id string) string   { return "notes:" + id }

// loadDependencies makes the tasks' notes and their direct dependencies' summaries the
// items with the highest priority. Earlier tasks' summaries stay only while there is room.
func (op operation) loadDependencies(tasks []*plan.Task) {
	w, size := op.state.Window, op.session.windowSize
	for i := range w.Items {
		w.Items[i].Priority = priorityEarlier
	}
	for _, task := range tasks {
		share := max(size/len(tasks)/(len(task.Dependencies)+1), 32)
		for _, id := range task.Dependencies {
			w.Put(summaryKey(id), window.Cut(sanitize.Clean(op.plan.Task(id).Summary), share), priorityFresh, size)
		}
		w.Put(notesKey(task.ID), window.Cut(sanitize.Clean(task.Notes), share), priorityFresh, size)
	}
}

// openWindow returns the window, which starts with the request in it.
func (op operation) openWindow() (*window.Window, error) {
	if op.state.Window == nil {
		op.state.Window = &window.Window{}
		if _, err := op.loadRequest(); err != nil {
			return nil, err
		}
	}
	op.state.Window.Fit(op.session.windowSize)
	return op.state.Window, nil
}

// loadRequest puts as much of the saved request into the window as newer items leave
// room for. It returns the whole request, cleaned.
func (op operation) loadRequest() (string, error) {
	request, err := op.session.store.Request()
	if err != nil {
		return "", err
	}
	return op.putRequest(request), nil
}

func (op operation) putRequest(request string) string {
	request = strings.TrimSpace(sanitize.Clean(request))
	op.state.Window.Put(requestKey, request, priorityRequest, op.session.windowSize)
	return request
}

// putResults puts the summary and the notes into the window, if the edit set them.
func (op operation) putResults(task *plan.Task, e plan.Edit) error {
	if e.Summary == nil && e.Notes == nil {
		return nil
	}
	w, err := op.openWindow()
	if err != nil {
		return err
	}
	if e.Notes != nil {
		w.Put(notesKey(task.ID), sanitize.Clean(task.Notes), priorityFresh, op.session.windowSize)
	}
	if e.Summary != nil {
		w.Put(summaryKey(task.ID), sanitize.Clean(task.Summary), priorityFresh, op.session.windowSize)
	}
	return nil
}

func (op operation) removeResults(id string) {
	if op.state.Window != nil {
		op.state.Window.Put(notesKey(id), "", 0, op.session.windowSize)
		op.state.Window.Put(summaryKey(id), "", 0, op.session.windowSize)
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
func (s *Session) Usage() (window Usage, model *Usage, err error) {
	op, err := s.readOnly()
	if err != nil {
		return Usage{}, nil, err
	}
	w, err := op.openWindow()
	if err != nil {
		return Usage{}, nil, err
	}
	if used, err := transcript.Read(op.state.Agent.Transcript); err == nil {
		size := cmp.Or(max(0, op.state.Agent.ContextWindow), usualContext)
		if used.Context > size {
			size = max(longContext, used.Context)
		}
		model = new(usage(used.Context, size))
	}
	return usage(w.Tokens(), s.windowSize), model, nil
}
