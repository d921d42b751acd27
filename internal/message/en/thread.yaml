help: "Writers can start a line of a comment with one of these. The author can use `plan` and `help`."
help.plan: "{0} plans again and keeps the progress."
help.add: "{0} adds a task."
help.done: "{0} completes a task, as ticking its box does."
help.skip: "{0} skips a task."
help.mode: "{0} changes a task's mode."
help.split: "{0} opens a sub-issue for each open task."
help.refine: "{0} has the agent study the code and improve the plan."
help.run: "{0} has the agent do the plan, or one task."
help.help: "{0} shows this list."

wrong: "Baton does not understand {0}."
writers_only: That needs write access to this repository. The author can use `plan` and `help`.
unchecked: Baton could not check your permission, so it did nothing for now. The job's log has the cause.
unknown_task: "There is no task {0}. The plan has {1}."
unknown_mode: "There is no mode {0}. The modes are {1}."
nothing_to_add: That task has no visible text. Say what is to be done after `add`.
no_room: The plan comment has no room for that task, so it was not added. Open another issue for it.
no_room_for_result: The plan comment has no room for the agent's text, so it took the progress alone. The job's summary has the rest.
recorded: "A workflow gave the command {0} for {1}."

elsewhere: "{0} needs an event on the issue itself, such as a comment or a label. Give the command there."
fork: "{0} is not available on a pull request from a fork. Push the commits to a branch of this repository first."
text_changed: "**The agent did not start:** the title or the description differs from the one that the plan was made from when you gave the command. The plan is up to date now."
edited_lately: "**The agent did not start:** {0}, who has no write access, edited the title or the description in the ten minutes before the command."
history_unread: "**The agent did not start:** Baton could not check whether the description was edited just before the command."
revised: "In the plan: {0}."
new_lines: "These lines are new or changed:\n\n{0}"
plan_behind: "**The agent did not start:** the plan could not be brought up to the issue's text. The job's log has the cause."
one_agent: "One comment starts the agent once, so {0} was left out."
ask_again: "Read the description as it is now (its edit history shows the difference), and comment {0} again to go ahead."
ask_again_input: Read the description as it is now (its edit history shows the difference), and give the command again to go ahead.
scattered: "The code that {0} builds on is on several branches. Merge their pull requests first."
nothing_open: There is nothing open to run. Untick a task to have it done again.

split_stopped: "The split stopped after {0} new sub-issues; the job's log has the cause. Comment {1} to go on from there."
planned_on: "This branch carries out the plan of #{0}. Give the command there."
from_plan: "This branch carries out [the plan]({0}) of #{1}, so it has no plan of its own."
not_pushed: "Not pushed, so still open."
