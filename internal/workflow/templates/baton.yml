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
<%- if .Watched %>
  workflow_run:
    workflows: [<% patterns .Watched %>] # your workflows that check pull requests
    types: [completed]
<%- end %>

permissions:
  contents: <% if .Claude %>write<% else %>read<% end %>
  issues: write
  pull-requests: write
<%- template "read checks" %>
<%- if .Claude %>
  id-token: write # the Claude Code Action signs in to the Claude GitHub App with it
<%- end %>

jobs:
  plan:
    # A comment starts a job only if a person gives a command or ticks a box.
    if: >-
      !(github.event.sender.type == 'Bot' && (github.event.comment || github.event.review)) &&
<%- if .Watched %>
      (github.event_name != 'workflow_run' ||
      github.event.workflow_run.pull_requests[0].base.repo.id == github.event.repository.id) &&
<%- end %>
      (github.event_name != 'issue_comment' || contains(github.event.comment.body, '<!-- baton:plan') ||
      startsWith(github.event.comment.body, '/baton') || contains(github.event.comment.body, fromJSON('"\n/baton"')) ||
      contains(github.event.comment.body, ' /baton') || contains(github.event.comment.body, fromJSON('"\u3000/baton"')))
    runs-on: ubuntu-latest
    timeout-minutes: <% if .Claude %>70<% else %>15<% end %>
    concurrency:
      group: baton-${{ github.event.issue.number || github.event.pull_request.number<% if .Watched %> || github.event.workflow_run.pull_requests[0].number<% end %> }}
      queue: max
    steps:
      # A fork's code is never checked out.
      - if: github.event.pull_request.head.repo.full_name == github.event.pull_request.base.repo.full_name
<%- if .Claude %>
        <% template "checkout for the agent" %>
      - id: baton
        uses: <% .Uses %>
        with:
          <% template "run inputs" . %>
          comment_when: useful
          auto_refine: true # Claude writes the plan of each issue that a writer opens
          pull_request: draft
      <% template "agent steps" . %>
<%- else %>
        <% template "checkout" %>
      - uses: <% .Uses %>
        with: {comment_when: useful}
<%- end %>
