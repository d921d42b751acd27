package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/baton-action/baton/internal/store"
)

// explainUsage rewords the parser's error, and adds the likely remedy.
func explainUsage(err error, args []string) error {
	cause, help := err.Error(), "baton --help"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		help = "baton " + parse.Context.Selected().Name + " --help"
	}
	flag, _, _ := strings.Cut(cause, ":")
	switch command := store.Command(args[0]); {
	case command == store.CommandRun, command == store.CommandRefine:
		cause = fmt.Sprintf(`%s is not a command. To start Claude Code on the saved plan, use "baton claude %[1]s"`, command)
	case strings.Contains(cause, `"EOL"`):
		cause = flag + " needs a value"
	case strings.HasPrefix(cause, "unexpected argument") && help != "baton --help":
		cause += ". If it is part of a value with spaces, put that value in quotes"
	}
	return fmt.Errorf("%s\nRun %q for usage", cause, help)
}
