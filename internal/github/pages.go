package github

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	gh "github.com/google/go-github/v66/github"
)

const pageSize = 100

// A listing is a paged collection.
type listing struct {
	op    operation
	path  string
	query url.Values
	limit int  // the most items that are read
	cut   bool // a longer listing ends at the limit instead of being refused
}

// each calls visit for every item of a listing. Of a Link header it takes only
// the position, so no reply can send it to another address.
func each[T any](ctx context.Context, c *Client, l listing, visit func(T) error) error {
	query := url.Values{"per_page": {strconv.Itoa(pageSize)}}
	maps.Copy(query, l.query)
	for read := 0; ; {
		var reply *gh.Response
		items, err := retry(ctx, c, l.op, func() (items []T, err error) {
			reply, err = c.send(ctx, http.MethodGet, l.path+"?"+query.Encode(), nil, &items)
			return items, err
		})
		if err != nil {
			return err
		}
		more := reply.NextPage != 0 || reply.After != ""
		read += max(len(items), 1) // so that endless empty pages reach the limit too
		if more && !l.cut && (read >= l.limit || (reply.LastPage-1)*len(items) >= l.limit) {
			return fmt.Errorf("cannot %s: there are more than %d, which is the most that Baton reads", l.op.what, l.limit)
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		if !more || read >= l.limit {
			return nil
		}
		if reply.NextPage != 0 {
			query.Set("page", strconv.Itoa(reply.NextPage))
		}
		if reply.After != "" {
			query.Set("after", reply.After)
		}
	}
}
