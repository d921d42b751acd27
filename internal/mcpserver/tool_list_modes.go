package mcpserver

import (
	"cmp"
	"context"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sanitize"
)

var listModesTool = tool{
	name:        "list_modes",
	description: "List the modes and what each may do.",
	details: "Long texts are cut; a brief and `switch_mode` give the full role. Past 24 modes, each has only `slug`, `name` and `whenToUse`. " +
		"`warnings` name faults in `.roomodes`.",
	effect:  reads,
	handler: handle(listModes),
}

const (
	// Up to fewModes, a list has each mode's role and groups.
	fewModes                    = 24
	roleChars, lineChars        = 300, 100
	shownWarnings, warningChars = 4, 180
)

type listModesInput struct {
	Offset int `json:"offset,omitempty" min:"0"`
}

type listModesOutput struct {
	Modes    []modeView `json:"modes"`
	Warnings []string   `json:"warnings,omitempty"`
	paging
}

func listModes(_ context.Context, s *orchestrate.Session, in listModesInput) (out listModesOutput, err error) {
	settings, err := s.Settings()
	if err != nil {
		return out, err
	}
	for _, warning := range lists.First(settings.Warnings, shownWarnings) {
		out.Warnings = append(out.Warnings, abridge(sanitize.Clean(warning.String()), warningChars))
	}
	out.Modes, out.paging = page(out, settings.Run.Modes, in.Offset, 0, func(m mode.Mode) modeView {
		m.CustomInstructions = ""
		if len(settings.Run.Modes) <= fewModes {
			return viewMode(m, roleChars)
		}
		use := cmp.Or(m.WhenToUse, m.Description, m.RoleDefinition)
		return viewMode(mode.Mode{Slug: m.Slug, Name: m.Name, WhenToUse: use}, lineChars)
	})
	return out, nil
}
