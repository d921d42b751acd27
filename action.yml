name: Baton
description: Breaks an issue or pull request into mode-tagged tasks tied to real files, and hands the plan to Claude Code.
branding:
  icon: list
  color: purple

inputs:
  github_token:
    description: The token that reads the issue and writes the plan comment.
    default: ${{ github.token }}
  issue_number:
    description: The issue or pull request to plan. By default, the event's.
  task:
    description: A task as plain text, planned in place of the issue's text. With no issue, the plan is only in the outputs and the summary.
  command:
    description: A command without `/baton`, such as `run T3`. It counts as given by whoever caused the event, and replaces the event's own.
  trigger:
    description: What a command in a comment starts with.
    default: /baton
  max_subtasks:
    description: The most tasks to make, from 1 to 200. Further asks become steps.
    default: "10"
  min_complexity:
    description: Below this complexity Baton comments only when asked.
    default: "0"
  language:
    description: The plan's language, `en` or `ja`. With `auto` it is the issue's.
    default: auto
  dry_run:
    description: Write nothing to GitHub and start no agent.
    default: "false"
  sidecar:
    description: Hand the MCP server, subagents and hooks to later steps, and write their results back.
    default: "false"
  sidecar_dir:
    description: A folder that later steps see under the same path. By default Baton finds one.
  toolsets:
    description: The MCP server's toolsets, from `orchestration`, `tasks` and `specs`.
    default: orchestration,tasks
  comment_when:
    description: When to comment unasked. With `always`, unless the text asks for nothing. With `useful`, only if there are two asks, a place or something related, or on a pull request more to do than the review. With `asked`, never.
    default: always
  check:
    description: The command that Baton runs before it ticks an agent's task, such as `make test`. Needs `sidecar`.
  check_timeout:
    description: The minutes after which the check is stopped and counts as failed.
    default: "10"
  delegate:
    description: Whether a task goes to a subagent `always` or `never`. With `auto`, Baton decides for each task.
    default: auto
  budget_usd:
    description: The most that one run of the agent may spend, in US dollars.
  time_limit:
    description: The minutes after which a run starts no new task.
    default: "50"
  auto_refine:
    description: Have the agent write the plan when a writer opens an issue. Needs `sidecar`.
    default: "false"
  pull_request:
    description: After the first run that pushes, open a `draft` or `ready` pull request, to which later runs add. With `none`, only link the comparison. Needs `sidecar`.
    default: none

outputs:
  plan:
    description: The plan as JSON. Empty if the event called for none.
  complexity:
    description: From 1 to 10.
  requires_orchestration:
    description: "`true` if the work is worth handing out task by task."
  required_modes:
    description: The modes of the plan's tasks, as a JSON list.
  comment_url:
    description: The address of the plan comment, if there is one.
  matrix:
    description: 'The tasks that can run now side by side, as `{"include":[{"id","mode"}]}`.'
  has_ready:
    description: "`true` if the matrix is not empty."
  run_agent:
    description: "`true` if the agent should start, after an approved `run` or `refine` or through `auto_refine`."
  prompt:
    description: The agent's prompt. Empty unless `run_agent` is `true`.
  trigger_phrase:
    description: A random phrase for the Claude Code Action's input of that name, so that it takes no text of the issue as the user's request.
  claude_args:
    description: Arguments for Claude Code, with the MCP server, subagents and hooks. Needs `sidecar`.
  mcp_config:
    description: The MCP server's configuration alone, as JSON. Needs `sidecar`.
  base_branch:
    description: The branch that has the plan's code so far. Empty means the default branch.
  branch_prefix:
    description: The start of the name of the agent's branch, with the task's id in a run of one task.

runs:
  using: docker
  image: Dockerfile
  args: [action]
  post-entrypoint: /baton
