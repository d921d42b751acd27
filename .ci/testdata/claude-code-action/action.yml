name: Stand-in for the Claude Code Action
description: Runs .ci/agent with claude_args, as a user who is not root.
inputs:
  prompt:
    description: It must not be empty.
  claude_args:
    description: Split as a shell splits them.
runs:
  using: composite
  steps:
    - name: Agent
      shell: bash
      env:
        PROMPT: ${{ inputs.prompt }}
        CLAUDE_ARGS: ${{ inputs.claude_args }}
      run: |
        test -n "$PROMPT"
        eval "set -- ${CLAUDE_ARGS//$'\n'/ }"
        su -s /bin/agent -- runner "$@"
