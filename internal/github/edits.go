package github

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// MaxEdits is the most edits of a body, and of a title, that EditsSince reads.
const MaxEdits = 100

// Edits of the body come newest first, and the timeline oldest first.
const editsQuery = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    %[1]s(number: $number) {
      createdAt
      userContentEdits(first: %[2]d) {
        pageInfo { hasNextPage }
        nodes { editedAt editor { __typename login } }
      }
      timelineItems(itemTypes: [RENAMED_TITLE_EVENT], last: %[2]d) {
        pageInfo { hasPreviousPage }
        nodes { ... on RenamedTitleEvent { createdAt actor { __typename login } } }
      }
    }
  }
}`

type historyJSON struct {
	CreatedAt        time.Time
	UserContentEdits *editsJSON
	TimelineItems    *editsJSON
}

type editsJSON struct {
	PageInfo struct{ HasNextPage, HasPreviousPage bool }
	Nodes    []struct {
		EditedAt, CreatedAt time.Time
		Editor, Actor       userJSON
	}
}

// EditsSince returns the changes to the title and the body that were made at
// or after since, oldest first. To open an issue is not to edit it. Approvals
// rest on the answer, so one that may be incomplete is an error: ErrUnsupported
// if the server cannot tell edits at all.
func (c *Client) EditsSince(ctx context.Context, number int, isPull bool, since time.Time) ([]Edit, error) {
	op, field := operation{fmt.Sprintf("read the edit history of #%d", number), readIssues}, "issue"
	if isPull {
		field = "pullRequest"
	}
	type dataJSON struct{ Repository map[string]historyJSON }
	data, err := query[dataJSON](ctx, c, op, fmt.Sprintf(editsQuery, field, MaxEdits),
		map[string]any{"owner": c.owner, "name": c.name, "number": number})
	if err != nil {
		return nil, err
	}
	edits, err := data.Repository[field].since(since)
	if err != nil {
		return nil, c.explain(op, err, "")
	}
	return edits, nil
}

func (h historyJSON) since(since time.Time) ([]Edit, error) {
	if h.UserContentEdits == nil || h.TimelineItems == nil {
		return nil, fmt.Errorf("%w: its reply has no history", ErrUnsupported)
	}
	var bodies, titles []Edit
	for _, node := range h.UserContentEdits.Nodes {
		bodies = append(bodies, Edit{node.Editor.user(), node.EditedAt})
	}
	for _, node := range h.TimelineItems.Nodes {
		titles = append(titles, Edit{node.Actor.user(), node.CreatedAt})
	}
	byTime := func(a, b Edit) int { return a.At.Compare(b.At) }
	slices.Reverse(bodies)
	slices.SortStableFunc(bodies, byTime)

	cutShort := func(edits []Edit, more bool) bool { return more && (len(edits) == 0 || !edits[0].At.Before(since)) }
	if cutShort(bodies, h.UserContentEdits.PageInfo.HasNextPage) || cutShort(titles, h.TimelineItems.PageInfo.HasPreviousPage) {
		return nil, fmt.Errorf("it was edited more than %d times since %s; try again when the edits have stopped", MaxEdits, since.UTC().Format(time.RFC3339))
	}
	// From the first edit on, the history starts with the text as it was opened.
	if len(bodies) > 0 && !h.CreatedAt.IsZero() && bodies[0].At.Equal(h.CreatedAt) {
		bodies = bodies[1:]
	}
	edits := slices.Concat(bodies, titles)
	if slices.ContainsFunc(edits, func(e Edit) bool { return e.At.IsZero() }) {
		return nil, fmt.Errorf("%w: an edit in it has no time", errUnusable)
	}
	slices.SortStableFunc(edits, byTime)
	return slices.DeleteFunc(edits, func(e Edit) bool { return e.At.Before(since) }), nil
}
