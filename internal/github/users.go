package github

import (
	"context"
	"errors"
	"net/url"
	"strings"
)

// actionsApp is the app behind a workflow's own token. No person has its name.
const actionsApp = "github-actions"

// Viewer returns the account that the token acts as, and so the author of
// what this client writes.
func (c *Client) Viewer(ctx context.Context) (_ User, err error) {
	if c.viewer.Login == "" {
		c.viewer, err = c.askViewer(ctx)
	}
	return c.viewer, err
}

func (c *Client) askViewer(ctx context.Context) (User, error) {
	op := operation{"learn whose token this is", readIssues}
	data, err := query[struct{ Viewer userJSON }](ctx, c, op, "query { viewer { login } }", nil)
	if login := data.Viewer.Login; err == nil && login != "" {
		return newUser(login, login == actionsApp), nil
	}
	if errors.Is(err, ErrBadToken) || ctx.Err() != nil {
		return User{}, err
	}
	// REST knows a person's token, and refuses an app's without saying which.
	person, restErr := get[userJSON](ctx, c, op, "user")
	switch {
	case restErr == nil && person.Login != "":
		return person.user(), nil
	case isOutage(err) || refused(err).isLimit():
		// A wrong guess means a second plan comment, and the next run can ask again.
		return User{}, err
	case restErr == nil, IsInaccessible(restErr):
		return newUser(actionsApp, true), nil
	}
	return User{}, restErr
}

// CanWrite reports whether the account may push to the repository. Each
// account is asked about once.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	if !isName(strings.TrimSuffix(login, botSuffix)) {
		return false, nil
	}
	key := strings.ToLower(login)
	if can, known := c.writers[key]; known {
		return can, nil
	}
	level, err := retry(ctx, c, operation{"check the permission of " + login, readContents}, func() (string, error) {
		level, _, err := c.api.Repositories.GetPermissionLevel(ctx, c.owner, c.name, url.PathEscape(login))
		return level.GetPermission(), err
	})
	if _, err := exists(err); err != nil {
		return false, err
	}
	c.writers[key] = level == "admin" || level == "maintain" || level == "write"
	return c.writers[key], nil
}
