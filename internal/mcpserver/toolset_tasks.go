package mcpserver

import _ "embed"

//go:embed toolset_tasks.md
var tasksInstructions string

var tasksToolset = toolset{
	name:         "tasks",
	summary:      "Reads and edits the plan.",
	instructions: tasksInstructions,
	tools: []*tool{
		&createTaskTool,
		&getTaskTool,
		&listTasksTool,
		&nextTaskTool,
		&setPlanTool,
		&updateTaskTool,
	},
	resources: []*resource{
		&planResource,
		&taskResource,
	},
}
