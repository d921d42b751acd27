name: Baton
on:
  # This event has a token that can write, even for a fork. It is safe here only
  # because the checkout is your own branch: never check out the fork's code.
  pull_request_target:
    types: [opened, edited, synchronize, ready_for_review, closed, reopened]

permissions:
  contents: read
  issues: write
  pull-requests: write

jobs:
  plan:
    runs-on: ubuntu-latest
    concurrency:
      group: baton-${{ github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: OWNER/baton@v1
