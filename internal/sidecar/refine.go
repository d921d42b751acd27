package sidecar

// refinePrompt returns the prompt with which the agent writes the plan. isAction says
// that the Claude Code Action runs the agent, and not a person.
func refinePrompt(job Job, isAction bool) string {
	return render("refine", newPromptData(job, isAction))
}
