package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/sanitize"
)

type locateCommand struct {
	Source string `arg:"" optional:"" name:"file" help:"A file with the request, or - for standard input."`
	Title  string `placeholder:"T" help:"The request's title. By default, its first line."`
	repoFlag
	Top    int    `default:"10" help:"The most files to list, and the most places."`
	Format string `default:"text" enum:"text,json" placeholder:"text" help:"One of text or json."`
}

func (locateCommand) Help() string {
	return `Examples:

    baton locate issue.md
    baton locate --title "Retry-After is ignored on a 429" --top 3`
}

func (c *locateCommand) Run(ctx context.Context, console Console) error {
	if c.Top < 1 || c.Top > locate.MaxTop {
		return usageError(fmt.Errorf("--top is %d: give a number from 1 to %d", c.Top, locate.MaxTop))
	}
	body, err := readSource(c.Source, console)
	if err != nil {
		return err
	}
	if strings.TrimSpace(c.Title+body) == "" {
		return usageError(errors.New("there is nothing to search for: give a file, --title, or text on standard input"))
	}
	if len(body) > request.MaxBytes {
		return request.ErrTooLarge
	}
	found, err := locate.Search(ctx, c.Repo, request.ParseText(c.Title, body), c.Top)
	if errors.Is(err, checkout.ErrNoCheckout) {
		return fmt.Errorf("%w. Run it in a checkout, or give --repo", err)
	} else if err != nil {
		return err
	}
	if c.Format == "json" {
		return printJSON(console.Out, found)
	}
	if len(found.Files) == 0 {
		console.say("baton: no file matches. Name an identifier, a path or an error message.")
	}
	return printFound(console.Out, found)
}

func printFound(w io.Writer, found locate.Found) error {
	var out strings.Builder
	for _, f := range found.Files {
		reason := f.Reason
		if len(f.Owners) > 0 {
			reason += " (" + strings.Join(f.Owners, ", ") + ")"
		}
		fmt.Fprintf(&out, "%s\n    %s\n", sanitize.Line(f.Path), sanitize.Line(reason))
	}
	if len(found.Places) > 0 {
		out.WriteString("\nPlaces:\n")
	}
	for _, p := range found.Places {
		fmt.Fprintf(&out, "%s\n    %s\n", sanitize.Line(strings.TrimSpace(p.Path+":"+p.Lines()+" "+p.Name)), sanitize.Line(p.Reason))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
