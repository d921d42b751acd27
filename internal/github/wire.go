package github

import "time"

// These are the parts of GitHub's JSON that Baton reads. go-github's own
// structs lack an issue's type.

type userJSON struct {
	Login    string `json:"login"`
	Type     string `json:"type"`
	TypeName string `json:"__typename"` // GraphQL's name for it
}

func (u userJSON) user() User { return newUser(u.Login, u.Type == "Bot" || u.TypeName == "Bot") }

type nameJSON struct {
	Name string `json:"name"`
}

// postJSON is what comments, issues and pull requests have in common.
type postJSON struct {
	ID        int64     `json:"id"`
	User      userJSON  `json:"user"`
	Body      string    `json:"body"`
	URL       string    `json:"html_url"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

type commentJSON struct {
	postJSON
	Reactions struct {
		Total int `json:"total_count"`
	} `json:"reactions"`
}

func (c commentJSON) comment() Comment {
	return Comment{
		ID: c.ID, Author: c.User.user(), Body: c.Body, URL: c.URL,
		CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt, Reactions: c.Reactions.Total,
	}
}

type issueJSON struct {
	postJSON
	Number      int        `json:"number"`
	Title       string     `json:"title"`
	State       string     `json:"state"`
	StateReason string     `json:"state_reason"`
	Type        nameJSON   `json:"type"`
	Labels      []nameJSON `json:"labels"`
	PullRequest *struct{}  `json:"pull_request"`
}

func (i issueJSON) issue() Issue {
	issue := Issue{
		ID: i.ID, Number: i.Number, Title: i.Title, Body: i.Body, URL: i.URL,
		State: i.State, StateReason: i.StateReason, Type: i.Type.Name, Author: i.User.user(),
		CreatedAt: i.CreatedAt, UpdatedAt: i.UpdatedAt, IsPull: i.PullRequest != nil,
	}
	for _, label := range i.Labels {
		issue.Labels = append(issue.Labels, label.Name)
	}
	return issue
}

type repositoryJSON struct {
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
}

type branchJSON struct {
	Ref        string         `json:"ref"`
	SHA        string         `json:"sha"`
	Repository repositoryJSON `json:"repo"`
}

type pullJSON struct {
	issueJSON
	Draft        bool       `json:"draft"`
	Merged       bool       `json:"merged"`
	MergedAt     *time.Time `json:"merged_at"` // a list has only this
	Head         branchJSON `json:"head"`
	Base         branchJSON `json:"base"`
	ChangedFiles int        `json:"changed_files"`
}

func (p pullJSON) pull() Pull {
	head := p.Head.Repository.FullName
	pull := Pull{
		Issue: p.issue(), Draft: p.Draft, Merged: p.Merged || p.MergedAt != nil,
		Fork:    head == "" || head != p.Base.Repository.FullName,
		HeadRef: p.Head.Ref, HeadSHA: p.Head.SHA, BaseRef: p.Base.Ref, BaseSHA: p.Base.SHA,
		ChangedFiles: p.ChangedFiles,
	}
	pull.IsPull = true
	if p.MergedAt != nil {
		pull.MergedAt = *p.MergedAt
	}
	return pull
}
