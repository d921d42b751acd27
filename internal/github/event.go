package github

import (
	"encoding/json"
	"fmt"
	"slices"
)

// An Event is a webhook payload. What the payload lacks is nil or empty.
type Event struct {
	Action        string
	Sender        User
	DefaultBranch string
	// Issue is set for a pull request's events too.
	Issue *Issue
	// Pull is nil for a comment on a pull request, whose payload has only the Issue.
	Pull    *Pull
	Comment *Comment
	// Label is the one that was added or removed.
	Label string
	// OldTitle and OldBody are the text before an edit that changed it. In a
	// comment's event OldBody is the comment's.
	OldTitle, OldBody *string
	// CheckedPulls are the numbers of the pull requests that a workflow run, a check suite or a
	// check run was for. GitHub does not list those from forks.
	CheckedPulls []int
}

type changeJSON struct {
	From string `json:"from"`
}

func (c *changeJSON) old() *string {
	if c == nil {
		return nil
	}
	return &c.From
}

// checkedJSON is what a workflow run, a check suite and a check run have in common.
type checkedJSON struct {
	Pulls []struct {
		Number int `json:"number"`
		Base   struct {
			Repository repositoryIDJSON `json:"repo"`
		} `json:"base"`
	} `json:"pull_requests"`
}

type repositoryIDJSON struct {
	ID int64 `json:"id"`
}

// ParseEvent reads the payload of any event.
func ParseEvent(payload []byte) (Event, error) {
	var in struct {
		Action     string   `json:"action"`
		Sender     userJSON `json:"sender"`
		Repository struct {
			repositoryJSON
			repositoryIDJSON
		} `json:"repository"`
		Workflow checkedJSON  `json:"workflow_run"`
		Suite    checkedJSON  `json:"check_suite"`
		Check    checkedJSON  `json:"check_run"`
		Issue    *issueJSON   `json:"issue"`
		Pull     *pullJSON    `json:"pull_request"`
		Comment  *commentJSON `json:"comment"`
		Label    nameJSON     `json:"label"`
		Changes  struct {
			Title *changeJSON `json:"title"`
			Body  *changeJSON `json:"body"`
		} `json:"changes"`
	}
	if err := json.Unmarshal(payload, &in); err != nil {
		return Event{}, fmt.Errorf("the event is not a webhook payload from GitHub: %w; check the file that GITHUB_EVENT_PATH names", err)
	}
	event := Event{
		Action: in.Action, Sender: in.Sender.user(), DefaultBranch: in.Repository.DefaultBranch,
		Label: in.Label.Name, OldTitle: in.Changes.Title.old(), OldBody: in.Changes.Body.old(),
	}
	switch {
	case in.Pull != nil:
		event.Pull = new(in.Pull.pull())
		event.Issue = &event.Pull.Issue
	case in.Issue != nil:
		event.Issue = new(in.Issue.issue())
	}
	if in.Comment != nil {
		event.Comment = new(in.Comment.comment())
	}
	for _, pull := range slices.Concat(in.Workflow.Pulls, in.Suite.Pulls, in.Check.Pulls) {
		// The list also has pull requests from this repository's branch into other people's forks.
		if pull.Base.Repository == in.Repository.repositoryIDJSON {
			event.CheckedPulls = append(event.CheckedPulls, pull.Number)
		}
	}
	return event, nil
}
