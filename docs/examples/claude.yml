name: Baton
on:
  issues:
    types: [opened, edited, closed, reopened]
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, edited, synchronize, ready_for_review, closed, reopened]
  pull_request_review:
    types: [submitted, edited, dismissed]
  pull_request_review_comment:
    types: [created, edited, deleted]
  workflow_run:
    workflows: [CI] # your workflows that check pull requests
    types: [completed]

permissions:
  contents: write
  issues: write
  pull-requests: write
  checks: read
  statuses: read
  actions: read # for the logs of failed checks
  id-token: write # the Claude Code Action signs in to the Claude GitHub App with it

jobs:
  plan:
    # A comment starts a job only if a person gives a command or ticks a box.
    if: >-
      !(github.event.sender.type == 'Bot' && (github.event.comment || github.event.review)) &&
      (github.event_name != 'workflow_run' ||
      github.event.workflow_run.pull_requests[0].base.repo.id == github.event.repository.id) &&
      (github.event_name != 'issue_comment' || contains(github.event.comment.body, '<!-- baton:plan') ||
      startsWith(github.event.comment.body, '/baton') || contains(github.event.comment.body, fromJSON('"\n/baton"')) ||
      contains(github.event.comment.body, ' /baton') || contains(github.event.comment.body, fromJSON('"\u3000/baton"')))
    runs-on: ubuntu-latest
    timeout-minutes: 70
    concurrency:
      group: baton-${{ github.event.issue.number || github.event.pull_request.number || github.event.workflow_run.pull_requests[0].number }}
      queue: max
    steps:
      # A fork's code is never checked out.
      - if: github.event.pull_request.head.repo.full_name == github.event.pull_request.base.repo.full_name
        uses: actions/checkout@v7
        with:
          persist-credentials: ${{ github.event.repository.private }} # the Claude Code Action fetches with them
      - id: baton
        uses: OWNER/baton@v1
        with:
          sidecar: true
          check: make test # your test command, which Baton runs before it ticks a task
          budget_usd: 5
          comment_when: useful
          auto_refine: true # Claude writes the plan of each issue that a writer opens
          pull_request: draft
      # Install here what your check needs, in steps with the same "if" as the next one.
      - if: steps.baton.outputs.run_agent == 'true'
        uses: anthropics/claude-code-action@v1
        with:
          claude_code_oauth_token: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          track_progress: true
          trigger_phrase: ${{ steps.baton.outputs.trigger_phrase }}
          base_branch: ${{ steps.baton.outputs.base_branch }}
          branch_prefix: ${{ steps.baton.outputs.branch_prefix }}
          prompt: ${{ steps.baton.outputs.prompt }}
          claude_args: |
            ${{ steps.baton.outputs.claude_args }}
            --tools Bash,Read,Edit,Write,Glob,Grep,Agent,ToolSearch --disable-slash-commands
