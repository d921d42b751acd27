package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/orchestrate"
)

// gateFlags are the flags that "baton mcp" and "baton claude" share.
type gateFlags struct {
	Check        string        `placeholder:"COMMAND" help:"The command that must pass before a task is complete, such as \"make test\"."`
	CheckTimeout time.Duration `placeholder:"DURATION" help:"The time limit of one check, such as 90s or 20m (default: 10m)."`
	TimeLimit    float64       `placeholder:"MINUTES" help:"Start no new task after this many minutes (default: no limit)."`
}

// maxAmount is far above any real number of minutes or dollars. It refuses values such as "Inf".
const maxAmount = 1e6

func isAmount(value float64) bool { return value >= 0 && value <= maxAmount }

func (f gateFlags) options() (orchestrate.Options, error) {
	switch {
	case f.CheckTimeout < 0:
		return orchestrate.Options{}, errors.New("--check-timeout must be above 0, such as 90s or 20m")
	case !isAmount(f.TimeLimit):
		return orchestrate.Options{}, errors.New("--time-limit must be a number of minutes above 0, such as 50")
	}
	check := gate.Check{Command: strings.TrimSpace(f.Check), Timeout: f.CheckTimeout}
	return orchestrate.Options{Check: check, TimeLimit: time.Duration(f.TimeLimit * float64(time.Minute))}, nil
}
