package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
)

var switchModeTool = tool{
	name:        "switch_mode",
	description: "Change your mode. Empties Baton's window unless preserveContext.",
	details:     "In a run, the current tasks' modes stay, and `note` says so.",
	effect:      destroys,
	handler:     handle(switchMode),
}

type switchModeInput struct {
	Mode            string `json:"mode" jsonschema:"Mode slug"`
	PreserveContext bool   `json:"preserveContext,omitempty"`
}

type switchModeOutput struct {
	Mode             modeView `json:"mode"`
	PreviousMode     modeView `json:"previousMode"`
	ContextPreserved bool     `json:"contextPreserved"`
	Note             string   `json:"note,omitempty"`
}

func switchMode(_ context.Context, s *orchestrate.Session, in switchModeInput) (switchModeOutput, error) {
	done, err := s.SwitchMode(in.Mode, in.PreserveContext)
	out := switchModeOutput{Mode: viewMode(done.To, pageChars), PreviousMode: viewMode(done.From, roleChars), ContextPreserved: in.PreserveContext}
	if done.Refused {
		out.Note = "In this run you have the modes of the tasks at hand. If a task is in the wrong mode, change that with update_task."
	}
	return out, err
}
