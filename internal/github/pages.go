package github

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	gh "github.com/google/go-github/v66/github"

	"github.com/baton-action/baton/internal/lists"
)

const pageSize = 100

// A listing is a paged collection.
type listing struct {
	op    operation
	path  string
	query url.Values
	limit int  // the most items that are read
	cut   bool // a longer listing ends at the limit instead of being refused
	// check, if set, can end the listing with an error after each page.
	check func() error
}

// list returns every item of a listing whose pages are JSON arrays, converted.
func list[T, U any](ctx context.Context, c *Client, l listing, convert func(T) U) ([]U, error) {
	return listWrapped(ctx, c, l, func(page []T) []T { return page }, convert)
}

// listWrapped is list for pages of type P, from which unwrap takes the items. Of a Link header
// it takes only the position, so no reply can send it to another address.
func listWrapped[P, T, U any](ctx context.Context, c *Client, l listing, unwrap func(P) []T, convert func(T) U) (all []U, err error) {
	query := url.Values{"per_page": {strconv.Itoa(pageSize)}}
	maps.Copy(query, l.query)
	for read := 0; ; {
		var reply *gh.Response
		items, err := retry(ctx, c, l.op, func() (_ []T, err error) {
			var page P
			reply, err = c.send(ctx, http.MethodGet, l.path+"?"+query.Encode(), nil, &page)
			return unwrap(page), err
		})
		if err != nil {
			return nil, err
		}
		more := reply.NextPage != 0 || reply.After != ""
		read += max(len(items), 1) // so that endless empty pages reach the limit too
		if more && !l.cut && (read >= l.limit || (reply.LastPage-1)*len(items) >= l.limit) {
			return nil, fmt.Errorf("cannot %s: there are more than %d, which is the most that Baton reads", l.op.what, l.limit)
		}
		if all = append(all, lists.Map(items, convert)...); l.check != nil {
			err = l.check()
		}
		if err != nil || !more || read >= l.limit {
			return all, err
		}
		if reply.NextPage != 0 {
			query.Set("page", strconv.Itoa(reply.NextPage))
		}
		if reply.After != "" {
			query.Set("after", reply.After)
		}
	}
}
