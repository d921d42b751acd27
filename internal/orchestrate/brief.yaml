# The sentences of a brief. They are for the model, so they are in English
# whatever the plan's language.
opening: Task {id}, in {name} mode. Do this task and no other.
resumed: An earlier attempt was interrupted, so look first at what it left.
check: Before you finish, check the work with `{check}`. If that command is refused, say so and name it.
closing: End with a short summary of what you did or found, the files that you changed and what is left open. Only the summary travels on.
cut: Parts marked as cut are whole in the MCP resources baton://request and baton://tasks/{id}.
