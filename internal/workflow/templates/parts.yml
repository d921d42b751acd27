<% define "read checks" %>
  checks: read
  statuses: read
  actions: read # for the logs of failed checks
<%- end %>

<% define "checkout" -%>
        uses: actions/checkout@v7
        with: {persist-credentials: false}
<%- end %>

<% define "checkout for the agent" -%>
        uses: actions/checkout@v7
        with:
          persist-credentials: ${{ github.event.repository.private }} # the Claude Code Action fetches with them
<%- end %>

<% define "run inputs" -%>
          sidecar: true
<%- if .Check %>
          check: <% scalar .Check %> # your test command, which Baton runs before it ticks a task
<%- else %>
          # No test command was found, so tasks are ticked without a check. Give yours like this:
          # check: make test
<%- end %>
          budget_usd: 5
<%- end %>

<% define "if the agent runs" %>if: steps.baton.outputs.run_agent == 'true'<% end %>

<% define "agent steps" -%>
<% range .Setup -%>
      - <% template "if the agent runs" %>
        <% indent 8 . %>
      <% else -%>
      # Install here what your check needs, in steps with the same "if" as the next one.
      <% end -%>
      - <% template "if the agent runs" %>
        uses: anthropics/claude-code-action@v1
        with:
          claude_code_oauth_token: ${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}
          track_progress: true
<%- if .Label %>
          label_trigger: <% .Label %>
<%- end %>
          trigger_phrase: ${{ steps.baton.outputs.trigger_phrase }}
          base_branch: ${{ steps.baton.outputs.base_branch }}
          branch_prefix: ${{ steps.baton.outputs.branch_prefix }}
          prompt: ${{ steps.baton.outputs.prompt }}
          claude_args: |
            ${{ steps.baton.outputs.claude_args }}
            --tools Bash,Read,Edit,Write,Glob,Grep,Agent,ToolSearch --disable-slash-commands
<%- end %>
