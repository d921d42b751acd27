package pipeline

import (
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// mergeable returns the draft in the form that can be merged into the earlier plan. A plan
// that the model wrote follows the author's boxes one by one, so no asks may be joined.
func (d Draft) mergeable(earlier *plan.Plan) (Draft, error) {
	if earlier.PlannedBy != plan.FromAgent {
		return d, nil
	}
	options := d.options
	options.MaxSubtasks, options.Earlier = planner.MaxSubtasksLimit, nil
	return NewDraft(d.sources, options)
}
