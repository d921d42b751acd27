package hook

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/baton-action/baton/internal/mode"
)

// Server is the name of Baton's MCP server, and ServerRule allows all its tools.
const (
	Server     = "orchestration"
	ServerRule = mcpPrefix + Server
)

const (
	mcpPrefix = "mcp__"

	boomerang    = ServerRule + "__boomerang"
	nextTask     = ServerRule + "__next_task"
	switchMode   = ServerRule + "__switch_mode"
	updateTask   = ServerRule + "__update_task"
	contextUsage = ServerRule + "__get_context_usage"
	commitFiles  = mcpPrefix + "github_file_ops__commit_files"
	deleteFiles  = mcpPrefix + "github_file_ops__delete_files"
)

// A kind is a heading of tools.txt, or one of the two below.
type kind string

const (
	freeTool    kind = "free"
	readTool    kind = "read"
	editTool    kind = "edit"
	commandTool kind = "command"
	launchTool  kind = "launch"
	commitTool  kind = "commit"
	ownTool     kind = "own"
	specTool    kind = "spec"
	editVerb    kind = "verb"
	editObject  kind = "object"

	foreignTool     kind = "foreign"
	foreignEditTool kind = "foreign-edit"
)

//go:embed tools.txt
var toolsText string

var kinds = sync.OnceValue(func() map[string]kind {
	table := map[string]kind{}
	for line := range strings.Lines(toolsText) {
		if heading, names, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			for name := range strings.FieldsSeq(names) {
				table[name] = kind(heading)
			}
		}
	}
	return table
})

// kindOf returns the tool's kind, which is empty if it is unknown.
func kindOf(tool string) kind {
	rest, isMCP := strings.CutPrefix(tool, mcpPrefix)
	if k, ok := kinds()[tool]; ok || !isMCP {
		return k
	}
	server, name, _ := strings.Cut(rest, "__")
	if k, ok := kinds()[mcpPrefix+server]; ok {
		return k
	}
	var found []kind
	for word := range strings.FieldsSeq(spaced(name)) {
		found = append(found, kinds()[word])
	}
	if slices.Contains(found, editVerb) && slices.Contains(found, editObject) {
		return foreignEditTool
	}
	return foreignTool
}

// spaced turns write_file, write-file and writeFile into lower-case words.
func spaced(name string) string {
	var b strings.Builder
	for _, r := range name {
		if !unicode.IsLower(r) {
			b.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			b.WriteRune(unicode.ToLower(r))
		}
	}
	return b.String()
}

// Withheld lists the main tools that the guard would always deny the mode.
func Withheld(m mode.Mode) []string {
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
