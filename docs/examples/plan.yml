name: Baton
on:
  issues:
    types: [opened, edited, closed, reopened]
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, edited, synchronize, ready_for_review, closed, reopened]

permissions:
  contents: read
  issues: write
  pull-requests: write

jobs:
  plan:
    # A comment starts a job only if a person gives a command or ticks a box.
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.sender.type != 'Bot' &&
      (contains(github.event.comment.body, '/baton') || contains(github.event.comment.body, '<!-- baton:plan')))
    runs-on: ubuntu-latest
    concurrency:
      group: baton-${{ github.event.issue.number || github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: OWNER/baton@v1
        with: {comment_when: useful}
