package hook

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/terms"
)

// Server is the name of Baton's MCP server, and ServerRule allows all its tools.
const (
	Server     = "orchestration"
	ServerRule = mcpPrefix + Server
)

const (
	mcpPrefix = "mcp__"

	boomerang    = ServerRule + "__boomerang"
	finishTask   = ServerRule + "__finish_task"
	setPlan      = ServerRule + "__set_plan"
	nextTask     = ServerRule + "__next_task"
	switchMode   = ServerRule + "__switch_mode"
	updateTask   = ServerRule + "__update_task"
	contextUsage = ServerRule + "__get_context_usage"
	commitFiles  = mcpPrefix + "github_file_ops__commit_files"
	deleteFiles  = mcpPrefix + "github_file_ops__delete_files"
)

// A toolKind is a heading of tools.txt, or one of the last two constants.
type toolKind string

const (
	unrestrictedTool toolKind = "unrestricted"
	readTool         toolKind = "read"
	editTool         toolKind = "edit"
	commandTool      toolKind = "command"
	launchTool       toolKind = "launch"
	commitTool       toolKind = "commit"
	batonTool        toolKind = "baton"
	specTool         toolKind = "spec"
	editVerb         toolKind = "verb"
	editObject       toolKind = "object"

	otherMCPTool     toolKind = "other-mcp"
	otherMCPEditTool toolKind = "other-mcp-edit"
)

//go:embed tools.txt
var toolsText string

var kinds = sync.OnceValue(func() map[string]toolKind {
	table := map[string]toolKind{}
	for line := range strings.Lines(toolsText) {
		if heading, names, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			for name := range strings.FieldsSeq(names) {
				table[name] = toolKind(heading)
			}
		}
	}
	return table
})

// kindOf returns the tool's kind, which is empty if it is unknown.
func kindOf(tool string) toolKind {
	rest, isMCP := strings.CutPrefix(tool, mcpPrefix)
	if k, ok := kinds()[tool]; ok || !isMCP {
		return k
	}
	server, name, _ := strings.Cut(rest, "__")
	if k, ok := kinds()[mcpPrefix+server]; ok {
		return k
	}
	var found []toolKind
	for token := range terms.Tokens(name) {
		for word := range terms.Words(token) { // The name may be write_file, write-file or writeFile.
			found = append(found, kinds()[strings.ToLower(word)])
		}
	}
	if slices.Contains(found, editVerb) && slices.Contains(found, editObject) {
		return otherMCPEditTool
	}
	return otherMCPTool
}

// DeniedTools lists the main tools that the guard would always deny the mode.
func DeniedTools(m mode.Mode) []string {
	var tools []string
	if !m.May(mode.Edit) {
		tools = append(tools, "Edit", "NotebookEdit", "Write")
	}
	if !m.May(mode.Command) && !m.May(mode.GitRead) && !m.May(mode.GitWrite) {
		tools = append(tools, "Bash")
	}
	if !m.May(mode.Modes) {
		tools = append(tools, "Agent")
	}
	return tools
}
