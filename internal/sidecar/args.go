package sidecar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sidecar/hook"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/window"
)

// MaxArgsBytes bounds claude_args, measured as a JSON string. The Claude Code
// Action packs all its inputs as JSON into one environment variable, which Linux
// caps at 128 KiB. The rest is for the prompt and the user's own inputs.
const MaxArgsBytes = 80 << 10

// A session is where Claude Code finds Baton.
type session struct {
	program, state runnerPath
	// repo is the zero value if Claude Code starts in a workflow's checkout.
	repo runnerPath
	// isLocal is set on a person's own machine.
	isLocal bool
}

func (s session) args(job Job, agents map[string]subagent) []string {
	allowed := hook.ServerRule
	if s.isLocal {
		// Claude Code offers its search tools only if a rule names them, as the
		// Claude Code Action's do. These grant no more than it does by default.
		allowed += ",Glob(./**),Grep(./**)"
	}
	args := []string{
		"--mcp-config", s.mcpConfig(job), // inline, since the Claude Code Action drops a file
		"--allowedTools", allowed,
		"--agents", encode(agents),
		"--settings", s.settings(),
	}
	unused := unusedTools[job.Command]
	if job.Task != "" {
		unused = append(slices.Clip(unused), "set_plan") // It refuses a run for one task.
	}
	if len(unused) > 0 {
		args = slices.Insert(args, 4, "--disallowedTools", strings.Join(serverTools(unused...), ","))
	}
	if budget := job.Settings.BudgetUSD; budget > 0 {
		args = slices.Insert(args, 4, "--max-budget-usd", strconv.FormatFloat(budget, 'f', -1, 64))
	}
	return args
}

// unusedTools are those of Baton's default tools that a command has no use for. Claude Code
// then leaves their definitions out of every turn. The server still serves them to other clients.
var unusedTools = map[store.Command][]string{
	store.CommandRun: {"analyze_task", "decompose_task", "find_files", "get_context_usage", "list_modes", "optimize_context", "switch_mode"},
	store.CommandRefine: {
		"analyze_task", "boomerang", "create_task", "decompose_task", "finish_task", "get_context_usage",
		"list_modes", "list_tasks", "next_task", "optimize_context", "switch_mode",
	},
}

// serverTools returns the names that Claude Code has for Baton's tools.
func serverTools(names ...string) []string {
	return lists.Map(names, func(name string) string { return hook.ServerRule + "__" + name })
}

// folders are the flags that the server and the hook share.
func (s session) folders(spell func(runnerPath) string) []string {
	flags := []string{"--state", spell(s.state)}
	if s.repo != (runnerPath{}) {
		flags = append(flags, "--repo", spell(s.repo))
	}
	return flags
}

func (s session) mcpConfig(job Job) string {
	type server struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
		// AlwaysLoad keeps the tools from hiding behind tool search.
		AlwaysLoad bool `json:"alwaysLoad"`
	}
	args := append([]string{"mcp"}, s.folders(runnerPath.String)...)
	if toolsets := job.Toolsets; len(toolsets) > 0 {
		if job.Command != "" {
			toolsets = lists.Unique(slices.Concat(toolsets, []string{"orchestration", "tasks"}))
		}
		args = append(args, "--toolsets", strings.Join(toolsets, ","))
	}
	return encode(map[string]map[string]server{"mcpServers": {hook.Server: {s.program.String(), args, true}}})
}

func (s session) settings() string {
	type command struct {
		Type    string `json:"type"`
		Command string `json:"command"`
	}
	type rule struct {
		Matcher string    `json:"matcher,omitempty"`
		Hooks   []command `json:"hooks"`
	}
	call := s.program.word() + " hook " + strings.Join(s.folders(runnerPath.word), " ") + " --require-run"
	hooks := map[string][]rule{}
	for _, event := range hook.Events() {
		// The shell's own code for a missing binary would let a tool call through.
		text := fmt.Sprintf("%s || exit %d", call, hook.FailureCode(event.Name))
		hooks[event.Name] = []rule{{event.Matcher, []command{{"command", text}}}}
	}
	return encode(struct {
		Env map[string]string `json:"env"`
		// DisableAllHooks is stated, to outrank the checkout's own settings.
		DisableAllHooks bool              `json:"disableAllHooks"`
		Hooks           map[string][]rule `json:"hooks"`
	}{
		// The Claude Code Action stops at the first result, which would cut off a
		// subagent in the background and still call the run a success.
		Env:   map[string]string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"},
		Hooks: hooks,
	})
}

// encode returns one line of JSON that can stand between single quotes. It also
// escapes the private-use characters, with which the Claude Code Action masks
// shell operators while it splits the arguments.
func encode(value any) string {
	var safe strings.Builder
	for _, r := range window.JSON(value) {
		if r == '\'' || r <= 0xffff && unicode.Is(unicode.Co, r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// jsonStringLen is the length of an encoded text once it is put in a JSON string itself.
func jsonStringLen(text string) int {
	return len(text) + strings.Count(text, `"`) + strings.Count(text, `\`)
}

// CommandLine joins arguments so that a shell, or npm's shell-quote, splits them back.
func CommandLine(args []string) string { return strings.Join(lists.Map(args, quote), " ") }

func quote(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./,", r)
	}
	if word != "" && !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Argv returns the prompt if there is one, the arguments, and a person's own options.
func (h Handoff) Argv(options []string) []string {
	if h.Prompt == "" {
		return slices.Concat(h.Args, options)
	}
	return slices.Concat([]string{h.Prompt}, h.Args, options) // first, or an option that takes a list would swallow it
}
