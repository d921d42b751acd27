package pipeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

const (
	// maxSearchedBytes is how much of the comments the search reads, newest first.
	maxSearchedBytes = 64 << 10
	// MaxCommentTasks is how many tasks the comments can add to a plan, oldest first.
	MaxCommentTasks = 100
)

// addComments lets the search read the comments, and adds a task for each box in a writer's.
// It takes nothing from their prose, which is as often a guess or a question as a request.
func (d *Draft) addComments(comments []discussion.Comment) error {
	room := maxSearchedBytes
	for _, c := range slices.Backward(comments) {
		if body := shorten.Prefix(c.Body, min(room, maxSearchedBytes/2)); body != "" {
			d.text.Lines, room = append(d.text.Lines, request.ParseText(d.Plan.Title, body).Lines...), room-len(body)
		}
	}
	added, leftOut := 0, 0
	for _, c := range lists.Filter(comments, func(c discussion.Comment) bool { return c.ByWriter }) {
		boxes, err := d.planBoxes(c)
		if err != nil {
			return err
		}
		for _, t := range slices.Clone(boxes.Tasks) {
			isListed := slices.ContainsFunc(d.Plan.Tasks, func(other plan.Task) bool { return strings.EqualFold(other.Title, t.Title) })
			if !isListed && added < MaxCommentTasks {
				boxes.Task(t.ID).CommentURL, added = c.URL, added+1
				continue
			} else if !isListed {
				leftOut++
			}
			_, _ = boxes.Remove(t.ID) // The task exists.
		}
		if _, err := d.Plan.AddAll(boxes.Tasks, plan.FromRequest, d.options.Now); err != nil {
			return err
		}
	}
	if leftOut > 0 {
		d.Plan.Warnings = append(d.Plan.Warnings, message.Catalog(d.Plan.Language).Text("thread.too_many_boxes", strconv.Itoa(MaxCommentTasks)))
	}
	if added > 0 {
		d.Plan.Analysis.NoContent = false
		planner.Summarize(&d.Plan)
	}
	return nil
}

// planBoxes plans a comment's checkboxes alone. They are not grouped, so each keeps its link.
func (d *Draft) planBoxes(c discussion.Comment) (plan.Plan, error) {
	if !strings.Contains(c.Body, "[") {
		return plan.Empty(), nil
	}
	// A quoted box is someone else's, such as the author's or the plan's own.
	own := lists.Filter(strings.Split(c.Body, "\n"), func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), ">") })
	parsed, err := request.Parse(request.Input{Title: d.Plan.Title, Body: strings.Join(own, "\n")}, d.options.Modes)
	if err != nil {
		return plan.Plan{}, err
	}
	boxes := request.Request{Title: parsed.Title, Kind: parsed.Kind, Text: parsed.Text, Asks: lists.Filter(parsed.Asks, func(a request.Ask) bool { return a.HasBox })}
	if len(boxes.Asks) == 0 {
		return plan.Empty(), nil
	}
	return planner.Plan(&boxes, planner.Options{MaxSubtasks: planner.MaxSubtasksLimit, Language: d.Plan.Language, Modes: d.options.Modes, Now: d.options.Now})
}
