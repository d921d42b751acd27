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
    if: github.event.label.name == '<% .Label %>'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency:
      group: baton-${{ github.event.issue.number }}
      queue: max
    outputs:
      go: ${{ steps.baton.outputs.run_agent == 'true' && steps.baton.outputs.has_ready == 'true' }}
      matrix: ${{ steps.baton.outputs.matrix }}
    steps:
      - <% template "checkout" %>
      - id: baton
        uses: <% .Uses %>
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
      - <% template "checkout for the agent" %>
      - id: baton
        uses: <% .Uses %>
        with:
          <% template "run inputs" . %>
          command: run ${{ matrix.id }}
      <% template "agent steps" . %>
