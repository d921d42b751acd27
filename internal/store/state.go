// Package store keeps the plan within a job: the state folder that the MCP
// server, the hooks and the action's post step share.
package store

import "github.com/baton-action/baton/internal/plan"

// State is everything in the folder that changes while an agent works.
type State struct {
	Version int       `json:"version"`
	Plan    plan.Plan `json:"plan"`
	// Mode is the slug of the main thread's current mode. Empty means the default.
	Mode  string `json:"mode,omitempty"`
	Agent Agent  `json:"agent,omitzero"`
}
