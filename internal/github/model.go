package github

import (
	"strings"
	"time"
)

const botSuffix = "[bot]"

// A User is a person or an app. The zero User is a deleted account.
type User struct {
	// Login is spelled as in the REST API: an app's ends in "[bot]".
	Login string
	Bot   bool
}

// Is reports whether u and other are one account. A person who has an app's
// name is not that app, and a deleted account is nobody.
func (u User) Is(other User) bool {
	u, other = newUser(u.Login, u.Bot), newUser(other.Login, other.Bot)
	return u.Login != "" && strings.EqualFold(u.Login, other.Login)
}

// newUser gives an app both its marks: GraphQL leaves out the suffix, except
// for the viewer, where it leaves out the type.
func newUser(login string, bot bool) User {
	name, suffixed := strings.CutSuffix(login, botSuffix)
	if name != "" && (bot || suffixed) {
		return User{Login: name + botSuffix, Bot: true}
	}
	return User{Login: name}
}

// A Comment is a comment on an issue, or in a pull request's conversation.
type Comment struct {
	ID                   int64
	Author               User
	Body, URL            string
	CreatedAt, UpdatedAt time.Time
	Reactions            int // of all kinds, by anybody
}

// An Issue is an issue, or what a pull request has in common with one.
type Issue struct {
	ID                   int64
	Number               int
	Title, Body, URL     string
	State                string // "open" or "closed"
	StateReason          string // such as "completed" or "not_planned"
	Type                 string // the organisation's issue type, such as "Bug"
	Author               User
	Labels               []string
	CreatedAt, UpdatedAt time.Time
	IsPull               bool
}

// A Pull is a pull request.
type Pull struct {
	Issue
	Draft, Merged bool
	MergedAt      time.Time
	// Fork says that the head is in another repository, or in a deleted one.
	Fork             bool
	HeadRef, HeadSHA string
	BaseRef, BaseSHA string
	ChangedFiles     int // zero in a list
}

// A ChangedFile is one file of a pull request.
type ChangedFile struct {
	Path         string
	PreviousPath string // before a rename
	Status       string // such as "added", "modified", "removed" or "renamed"
	Additions    int
	Deletions    int
	// Patch has the hunks of a unified diff. GitHub leaves it out for a binary or a large change.
	Patch string
}

// An Edit is a change to the title or the body of an issue or a pull request.
type Edit struct {
	By User
	At time.Time
}
