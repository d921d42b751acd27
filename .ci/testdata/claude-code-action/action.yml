name: Stand-in for the Claude Code Action
description: Cuts a branch, and runs .ci/agent on it with claude_args, as a user who is not root.
inputs:
  prompt:
    description: Baton's prompt.
  trigger_phrase:
    description: It must be in the prompt, and not in the event.
    default: "@claude"
  branch_prefix:
    description: The start of the branch's name.
  claude_args:
    description: Split as a shell splits them.
runs:
  using: composite
  steps:
    - name: Agent
      shell: bash
      env:
        PROMPT: ${{ inputs.prompt }}
        PHRASE: ${{ inputs.trigger_phrase }}
        BRANCH: ${{ inputs.branch_prefix }}work
        CLAUDE_ARGS: ${{ inputs.claude_args }}
      run: |
        [[ -n $PHRASE && $PROMPT == *"$PHRASE"* && $(<"$GITHUB_EVENT_PATH") != *"$PHRASE"* ]]
        OWNER_OF_ORIGIN=$(stat -c %u:%g /origin.git)
        git remote set-url origin /origin.git
        git config user.name Agent
        git config user.email agent@example.com
        git checkout -b "$BRANCH"
        chown -R runner . /origin.git
        trap 'chown -R "$OWNER_OF_ORIGIN" /origin.git' EXIT
        eval "set -- ${CLAUDE_ARGS//$'\n'/ }"
        su -s /bin/agent -- runner "$@"
