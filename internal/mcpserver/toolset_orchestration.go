package mcpserver

import _ "embed"

//go:embed toolset_orchestration.md
var orchestrationInstructions string

var orchestrationToolset = toolset{
	name:         "orchestration",
	summary:      "Plans a request, hands its tasks to modes, and finishes them.",
	instructions: orchestrationInstructions,
	tools: []*tool{
		&analyzeTaskTool,
		&boomerangTool,
		&decomposeTaskTool,
		&findFilesTool,
		&finishTaskTool,
		&getContextUsageTool,
		&listModesTool,
		&optimizeContextTool,
		&switchModeTool,
	},
	// A brief points to these two for what it had to cut.
	resources: []*resource{
		&requestResource,
		&taskResource,
	},
}
