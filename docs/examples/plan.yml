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
  contents: read
  issues: write
  pull-requests: write
  checks: read
  statuses: read
  actions: read # for the logs of failed checks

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
    timeout-minutes: 15
    concurrency:
      group: baton-${{ github.event.issue.number || github.event.pull_request.number || github.event.workflow_run.pull_requests[0].number }}
      queue: max
    steps:
      # A fork's code is never checked out.
      - if: github.event.pull_request.head.repo.full_name == github.event.pull_request.base.repo.full_name
        uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: OWNER/baton@v1
        with: {comment_when: useful}
