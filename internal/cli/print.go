package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/taskfile"
)

// printPlan writes a plan in one of the formats that --format allows.
func printPlan(w io.Writer, p *plan.Plan, format, tag string) error {
	var text string
	switch format {
	case "json":
		return printJSON(w, p)
	case "speckit":
		return taskfile.WriteSpecKit(w, p)
	case "taskmaster":
		return taskfile.WriteTaskMaster(w, p, tag)
	case "markdown":
		var err error
		if text, err = comment.Render(&comment.State{Plan: *p}, comment.Site{Trigger: "/baton"}); err != nil {
			return fmt.Errorf("%w: use --format text or json", err)
		}
	default:
		text = comment.Plain(p)
	}
	_, err := io.WriteString(w, strings.TrimRight(text, "\n")+"\n")
	return err
}

// printJSON writes a command's result as indented JSON.
func printJSON(w io.Writer, result any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
