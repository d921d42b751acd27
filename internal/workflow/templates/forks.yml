name: Baton for forks
on:
  # A public repository blocks this event until an Actions policy allows it.
  # Its token can write, even for a fork. That is safe here only because the
  # checkout is your default branch: never check out the fork's code.
  pull_request_target:
    types: [opened, edited, synchronize, ready_for_review, closed, reopened]

permissions:
  contents: read
  issues: write
  pull-requests: write
<%- template "read checks" %>

jobs:
  plan:
    # The main workflow plans the pull requests from your own branches.
    if: github.event.pull_request.head.repo.full_name != github.event.pull_request.base.repo.full_name
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency:
      group: baton-${{ github.event.pull_request.number }}
      queue: max
    steps:
      - <% template "checkout" %>
      - uses: <% .Uses %>
        with: {comment_when: useful}
