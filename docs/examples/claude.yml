name: Baton
on:
  issues:
    types: [opened, edited, closed, reopened]
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, edited, synchronize, ready_for_review, closed, reopened]

permissions:
  contents: write
  issues: write
  pull-requests: write
  id-token: write # the Claude Code Action signs in to the Claude GitHub App with it

jobs:
  plan:
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.sender.type != 'Bot' &&
      (contains(github.event.comment.body, '/baton') || contains(github.event.comment.body, '<!-- baton:plan')))
    runs-on: ubuntu-latest
    timeout-minutes: 70
    concurrency:
      group: baton-${{ github.event.issue.number || github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v5
      # Install here what your check needs, such as with actions/setup-node.
      - id: baton
        uses: OWNER/baton@v1
        with:
          sidecar: true
          check: make test # your own command; no task is ticked while it fails
          comment_when: useful
          auto_refine: true
          budget_usd: 5
      - if: steps.baton.outputs.run_agent == 'true'
        uses: anthropics/claude-code-action@v1
        with:
          claude_code_oauth_token: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          track_progress: true
          trigger_phrase: /baton
          base_branch: ${{ steps.baton.outputs.base_branch }}
          branch_prefix: ${{ steps.baton.outputs.branch_prefix }}
          prompt: ${{ steps.baton.outputs.prompt }}
          claude_args: |
            ${{ steps.baton.outputs.claude_args }}
            --tools Bash,Read,Edit,Write,Glob,Grep,Agent,ToolSearch --disable-slash-commands
