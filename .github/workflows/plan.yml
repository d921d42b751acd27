# Baton plans its own issues and pull requests.
name: Plan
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
    workflows: [CI]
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
      # The checkout is built and run with a token that can write, so it is
      # always the default branch and never a pull request's code.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./
