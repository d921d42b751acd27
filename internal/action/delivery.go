package action

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/textfile"
	"github.com/baton-action/baton/internal/thread"
)

// delivery returns nil unless the post step is to see to the plan's pull request. A run that pushed
// nothing does so too, for the branches that an earlier one could not bring in.
func (j *job) delivery(handed *receipt, pushed plan.Branches, report *comment.Report) *thread.Delivery {
	names := lists.Map(pushed, func(b plan.Branch) string { return b.Name })
	if len(pushed) > 0 || handed.Command == store.CommandRun {
		names = slices.Concat(handed.OpenBranches, names)
	}
	if j.inputs.pullRequest == pullRequestNone || handed.OnPull || len(names) == 0 {
		return nil
	}
	return &thread.Delivery{Draft: j.inputs.pullRequest == pullRequestDraft, Branches: names, Template: j.pullTemplate, Report: report}
}

// addPullCost brings the cost of a run on a pull request into the description that Baton wrote for it.
func (j *job) addPullCost(ctx context.Context, handed *receipt, outcome thread.Outcome) {
	if !handed.OnPull || outcome.State == nil || outcome.WriteDenied != nil {
		return
	}
	if err := j.syncer().AddPullCost(ctx, handed.Number, outcome.Spent); err != nil {
		j.warn("The pull request's description lacks this run's cost: " + err.Error())
	}
}

// pullTemplate reads the default branch through the API, since the agent may have changed the checkout.
func (j *job) pullTemplate(ctx context.Context) string {
	for _, files := range []fs.FS{j.api.Files(ctx, ""), j.api.OwnerDefaults(ctx)} {
		name := findPullTemplate(files)
		if name == "" {
			continue
		}
		data, err := textfile.ReadFile(files, name, request.MaxTemplateBytes)
		text := ""
		if err == nil {
			text, err = textfile.Decode(data)
		}
		if err != nil {
			j.warn("The pull request is opened without the template " + name + ": " + err.Error())
		}
		return text
	}
	return ""
}

// findPullTemplate looks where GitHub does, in its order and in any letter case. A folder of
// templates counts only if it has just one, or one named "default", since people choose among several.
func findPullTemplate(files fs.FS) string {
	const templateName = "pull_request_template"
	var folders []string
	for _, dir := range []string{".github", ".", "docs"} {
		entries, _ := fs.ReadDir(files, dir) // Most repositories lack some of these.
		for _, entry := range lists.Filter(entries, hasStem(templateName)) {
			if isTemplateFile(entry) {
				return path.Join(dir, entry.Name())
			} else if entry.IsDir() {
				folders = append(folders, path.Join(dir, entry.Name()))
			}
		}
	}
	for _, dir := range folders {
		entries, _ := fs.ReadDir(files, dir)
		if entries = lists.Filter(entries, isTemplateFile); len(entries) > 1 {
			entries = slices.Concat(lists.Filter(entries, hasStem(templateName)), lists.Filter(entries, hasStem("default")))
		}
		if len(entries) > 0 {
			return path.Join(dir, entries[0].Name())
		}
	}
	return ""
}

func hasStem(stem string) func(fs.DirEntry) bool {
	return func(entry fs.DirEntry) bool {
		return strings.EqualFold(strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())), stem)
	}
}

func isTemplateFile(entry fs.DirEntry) bool {
	return !entry.IsDir() && slices.Contains([]string{"", ".md", ".markdown", ".txt"}, strings.ToLower(path.Ext(entry.Name())))
}
