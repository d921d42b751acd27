package mcpserver

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/baton-action/baton/internal/orchestrate"
)

// A resource is declared as a variable in a file of its own.
type resource struct {
	// uri may end in one variable, as in "spec://{specPath}", which makes it a template.
	uri                         string
	name, description, mimeType string
	// read gets the variable's value and returns the whole text, cleaned. A long
	// one is served in parts, at uri?page=2 and so on.
	read func(ctx context.Context, session *orchestrate.Session, variable string) (string, error)
}

// match returns the value of the variable if uri names this resource.
func (r *resource) match(uri string) (variable string, ok bool) {
	prefix, _, template := strings.Cut(r.uri, "{")
	if !template {
		return "", uri == r.uri
	}
	variable, ok = strings.CutPrefix(uri, prefix)
	if unescaped, err := url.PathUnescape(variable); err == nil {
		variable = unescaped
	}
	return variable, ok
}

// anyURI is an unlisted template. Through it one function resolves every URI,
// whether or not it has a page, and a variable may hold slashes.
const anyURI = "{+uri}"

func addResources(core *server.MCPServer, hooks *server.Hooks, session *orchestrate.Session, resources []*resource) {
	read := func(ctx context.Context, request mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		contents, err := readResource(context.WithoutCancel(ctx), session, resources, request.Params.URI)
		if err == nil {
			return contents, nil
		}
		code := mcp.RESOURCE_NOT_FOUND
		if mcp.IsModernProtocol(server.RequestProtocolVersion(ctx)) {
			code = mcp.INVALID_PARAMS
		}
		return nil, server.NewHandlerError(rpcError{err, code, map[string]string{"uri": abridge(request.Params.URI, 1000)}})
	}
	for _, r := range resources {
		if strings.Contains(r.uri, "{") {
			core.AddResourceTemplate(mcp.NewResourceTemplate(r.uri, r.name,
				mcp.WithTemplateDescription(r.description), mcp.WithTemplateMIMEType(r.mimeType)), read)
		} else {
			core.AddResource(mcp.Resource{URI: r.uri, Name: r.name, Description: r.description, MIMEType: r.mimeType}, read)
		}
	}
	core.AddResourceTemplate(mcp.NewResourceTemplate(anyURI, anyURI), read)
	hooks.AddAfterListResourceTemplates(func(_ context.Context, _ any, _ *mcp.ListResourceTemplatesRequest, result *mcp.ListResourceTemplatesResult) {
		result.ResourceTemplates = slices.DeleteFunc(result.ResourceTemplates, func(t mcp.ResourceTemplate) bool { return t.Name == anyURI })
	})
}

func readResource(ctx context.Context, session *orchestrate.Session, resources []*resource, uri string) ([]mcp.ResourceContents, error) {
	base, pageText, paged := strings.Cut(uri, "?page=")
	number := 1
	if paged {
		number, _ = strconv.Atoi(pageText) // what is not a number is refused below, as page 0
	}
	for _, r := range resources {
		variable, ok := r.match(base)
		if !ok {
			continue
		}
		text, err := r.read(ctx, session, variable)
		if err != nil {
			return nil, err
		}
		head, rest, last := pageOfText(text, number)
		if last != number {
			return nil, fmt.Errorf("%s has pages 1 to %d", base, last)
		}
		contents := []mcp.ResourceContents{mcp.TextResourceContents{URI: uri, MIMEType: r.mimeType, Text: head}}
		if rest != "" {
			next := base + "?page=" + strconv.Itoa(number+1)
			contents = append(contents, mcp.TextResourceContents{URI: next, MIMEType: "text/plain",
				Text: fmt.Sprintf("That was page %d. The text goes on at %s", number, abridge(next, 400))})
		}
		return contents, nil
	}
	return nil, wrongCall("Unknown resource: %s", uri)
}

// pageOfText returns the page with the wanted number, the text after it, and that number. If
// there is no such page, it returns the last one and its number.
func pageOfText(text string, wanted int) (head, rest string, number int) {
	for rest = text; number == 0 || number != wanted && rest != ""; number++ {
		head, rest = splitPage(rest, asItIs)
	}
	return head, rest, number
}
