package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/window"
)

var planResource = resource{
	uri:         "baton://plan",
	name:        "plan",
	description: "The whole plan: analysis, constraints, files and tasks.",
	mimeType:    "application/json",
	read:        readPlan,
}

type planView struct {
	Version     int           `json:"version"`
	Title       string        `json:"title"`
	Language    string        `json:"language"`
	Analysis    plan.Analysis `json:"analysis"`
	Constraints []string      `json:"constraints,omitempty"`
	Files       []plan.File   `json:"files,omitempty"`
	Specs       []string      `json:"specs,omitempty"`
	Warnings    []string      `json:"warnings,omitempty"`
	Tasks       []taskView    `json:"tasks"`
}

func readPlan(_ context.Context, s *orchestrate.Session, _ string) (string, error) {
	p, err := s.Plan()
	return window.JSON(planView{
		Version: p.Version, Title: sanitize.Clean(p.Title), Language: sanitize.Clean(p.Language), Analysis: viewAnalysis(p.Analysis),
		Constraints: cleanAll(p.Constraints), Files: lists.Map(p.Files, viewFile), Specs: cleanAll(p.Specs), Warnings: cleanAll(p.Warnings),
		Tasks: lists.Map(p.Tasks, taskViewer(s)),
	}), err
}
