name: Baton in parallel
on:
  issues:
    types: [labeled]

permissions:
  contents: read
  issues: write
  pull-requests: read

jobs:
  approve:
    if: github.event.label.name == 'baton:run'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency:
      group: baton-${{ github.event.issue.number }}
      queue: max
    outputs:
      go: ${{ steps.baton.outputs.run_agent == 'true' && steps.baton.outputs.has_ready == 'true' }}
      matrix: ${{ steps.baton.outputs.matrix }}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - id: baton
        uses: OWNER/baton@v1
        with: {command: run}

  task:
    needs: approve
    if: needs.approve.outputs.go == 'true'
    name: ${{ matrix.id }} (${{ matrix.mode }})
    runs-on: ubuntu-latest
    timeout-minutes: 70
    permissions:
      contents: write
      issues: write
      pull-requests: write
      id-token: write
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.approve.outputs.matrix) }}
    concurrency:
      group: baton-${{ github.event.issue.number }}-${{ matrix.id }}
      queue: max
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: ${{ github.event.repository.private }} # the Claude Code Action fetches with them
      - id: baton
        uses: OWNER/baton@v1
        with:
          sidecar: true
          check: make test # your test command, which Baton runs before it ticks a task
          budget_usd: 5
          command: run ${{ matrix.id }}
      # Install here what your check needs, in steps with the same "if" as the next one.
      - if: steps.baton.outputs.run_agent == 'true'
        uses: anthropics/claude-code-action@v1
        with:
          claude_code_oauth_token: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          track_progress: true
          label_trigger: baton:run
          trigger_phrase: ${{ steps.baton.outputs.trigger_phrase }}
          base_branch: ${{ steps.baton.outputs.base_branch }}
          branch_prefix: ${{ steps.baton.outputs.branch_prefix }}
          prompt: ${{ steps.baton.outputs.prompt }}
          claude_args: |
            ${{ steps.baton.outputs.claude_args }}
            --tools Bash,Read,Edit,Write,Glob,Grep,Agent,ToolSearch --disable-slash-commands
