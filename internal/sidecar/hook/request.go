package hook

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// maxRequestBytes keeps the request within what Claude Code passes whole from a hook to the model.
const maxRequestBytes = 8 << 10

// addRequest gives the main thread of a workflow's run the request, unless the prompt has it.
// The Claude Code Action's own prompt usually does, so the first brief leaves a long one out.
func (c *call) addRequest() (output, error) {
	if c.run.Command != store.CommandRun || !c.run.MustPush {
		return output{}, nil
	}
	request, err := c.store.Request()
	if request = sanitize.Clean(request); err != nil || hasMostLines(c.input.Prompt, request) {
		return output{}, err
	}
	text := sanitize.Quote(shorten.ToBytes(request, maxRequestBytes))
	if len(request) > maxRequestBytes {
		text += "\nThe request is cut here. The MCP resource baton://request has all of it."
	}
	return c.input.addContext(text), nil
}

// hasMostLines reports whether the prompt has most of the text's first lines, by their length.
// It cannot ask for all, because the Claude Code Action rewrites images and some markup.
func hasMostLines(prompt, text string) bool {
	const maxLines = 200
	var found, all int
	for _, line := range lists.First(slices.Collect(strings.Lines(text)), maxLines) {
		line = strings.Trim(line, "# \t\n")
		if all += len(line); strings.Contains(prompt, line) {
			found += len(line)
		}
	}
	return found >= all*3/4
}
