package github

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// A fieldQuery is a GraphQL query for a varying number of the repository's fields.
// Every value is a variable, so no text from an issue becomes part of the query.
type fieldQuery struct {
	parameters, fields []string
	variables          map[string]any
}

// newFieldQuery starts a query whose fields use the variable $commit.
func (c *Client) newFieldQuery(commit string) *fieldQuery {
	return &fieldQuery{
		parameters: []string{"$owner: String!", "$name: String!", "$commit: String!"},
		variables:  map[string]any{"owner": c.owner, "name": c.name, "commit": commit},
	}
}

func alias(name string, index int) string { return name + strconv.Itoa(index) }

// addFields adds the field once for each value, under the aliases name0, name1 and so on.
func addFields[T string | int](q *fieldQuery, name, graphQLType, field string, values []T) {
	for i, value := range values {
		q.parameters = append(q.parameters, "$"+alias(name, i)+": "+graphQLType)
		q.fields = append(q.fields, fmt.Sprintf(field, alias(name, i)))
		q.variables[alias(name, i)] = value
	}
}

// runFieldQuery makes one attempt and returns the fields by alias. It fails only without
// the required one, because GraphQL reports each name that does not exist as an error.
func (c *Client) runFieldQuery(ctx context.Context, op operation, q *fieldQuery, required string) (map[string]fieldJSON, error) {
	text := fmt.Sprintf("query(%s) { repository(owner: $owner, name: $name) {\n%s\n} }", strings.Join(q.parameters, ", "), strings.Join(q.fields, "\n"))
	return tryOnce(ctx, c, op, func(ctx context.Context) (map[string]fieldJSON, error) {
		if c.anonymous {
			return nil, fmt.Errorf("%w: GraphQL answers no request without a token", ErrForbidden)
		}
		reply, err := sendQuery[struct{ Repository map[string]*fieldJSON }](ctx, c, text, q.variables)
		if err != nil {
			return nil, err
		}
		if reply.Data.Repository[required] == nil {
			if len(reply.Errors) > 0 {
				return nil, reply.Errors[0].asError()
			}
			return nil, fmt.Errorf("%w: GitHub does not have the commit %s", ErrNotFound, q.variables["commit"])
		}
		fields := map[string]fieldJSON{}
		for name, field := range reply.Data.Repository {
			if field != nil {
				fields[name] = *field
			}
		}
		return fields, nil
	})
}
