help: "Writers can start a line of a comment with one of these. The author can use `plan` and `help`."
help.plan: "{0} plans again and keeps the progress."
help.add: "{0} adds a task, or one for each item of a list. End it with `after T3` to have it wait."
help.edit: "{0} gives a task another title."
help.remove: "{0} removes a task."
help.after: "{0} has the first task wait for the others."
help.done: "{0} completes a task, as ticking its box does."
help.skip: "{0} skips a task."
help.mode: "{0} changes a task's mode."
help.split: "{0} opens a sub-issue for each open task."
help.refine: "{0} has the agent study the code and improve the plan."
help.run: "{0} has the agent do the plan or one task, and passes your words on."
help.help: "{0} shows this list."

wrong: "Baton does not understand {0}."
writers_only: That needs write access to this repository. The author can use `plan` and `help`.
unchecked: Baton could not check your permission, so it did nothing for now. The job's log has the cause.
unknown_task: "There is no task {0}. The plan has {1}."
no_tasks: "There is no task {0}. The plan has no tasks."
unknown_mode: "There is no mode {0}. The modes are {1}."
no_text: That task has no visible text. Say what is to be done.
no_room: The plan comment has no room for that text, so it was not added. Open another issue for it.
cycle: "Those tasks would wait for each other ({0}), so the order stays as it was."
limit.characters: "{0} was not carried out: a command's text is limited to {1} characters. Shorten it, or put the rest in a comment of its own."
limit.commands: "No command was carried out: a comment is limited to {1} commands. Split it into several."
limit.links: "No command was carried out: a comment with commands is limited to {1} links and images. Give the commands in a comment of their own."
limit.nesting: "No command was carried out: a comment with commands is limited to {1} levels of quotes and lists. Give the commands in a comment of their own."
limit.tasks: "{0} was not carried out: a command is limited to {1} tasks. Name fewer."
skipped_because: "Skipped: {0}"
too_many_boxes: "Only the first {0} boxes in comments became tasks. Put the others into the description, or into another issue."
no_room_for_result: The plan comment has no room for the agent's text, so it took the progress alone. The job's summary has the rest.
recorded: "A workflow gave the command {0} for {1}."

edit_not_taken: "**Baton could not take in all of an edit of the plan comment.** Any text that it took out again is below."
batons_text: Baton writes that part anew each time. A note stays if it is a paragraph of its own, or indented under a task.
lines_moved: "Moving a line changes nothing. To change the order of the work, comment such as {0}."
line_broken: "Each task needs a line of its own that starts like {0}, so Baton put the line back. To remove a task, delete its whole line."
all_lines_deleted: Every task's line was deleted, so Baton put them back. To dismiss the plan, delete the whole comment.

needs_sidecar: "{0} needs the input `sidecar: true` on Baton's step, followed by the Claude Code Action's step. This workflow has `sidecar` off, so Baton only set the outputs `run_agent` and `prompt`. Nothing happens unless a later step uses them, and no work is recorded in the plan. `baton init --claude --print` shows a workflow that runs Claude."
elsewhere: "{0} needs an event on the issue itself, such as a comment or a label. Give the command there."
fork: "{0} is not available on a pull request from a fork. Push the commits to a branch of this repository first."
text_changed: "**The agent did not start:** the title or the description differs from the one that the plan was made from when you gave the command. The plan is up to date now."
edited_lately: "**The agent did not start:** {0}, who has no write access, edited the title or the description in the ten minutes before the command."
commented_lately: "**The agent did not start:** {0}, who has no write access, wrote or edited this in the ten minutes before the command, and the agent would get it:\n\n{1}"
history_unread: "**The agent did not start:** Baton could not check whether the description was edited just before the command."
revised: "In the plan: {0}."
new_lines: "These lines are new or changed:\n\n{0}"
plan_behind: "**The agent did not start:** the plan could not be brought up to the issue's text. The job's log has the cause."
one_agent: "One comment starts the agent once, so {0} was left out."
ask_again: "Read the description and its author's comments as they are now, and comment {0} again to go ahead."
ask_again_input: Read the description and its author's comments as they are now, and give the command again to go ahead.
scattered: "The code that {0} builds on is on several branches. Merge their pull requests first."
nothing_open: There is nothing open to run. Untick a task to have it done again.

split_stopped: "The split stopped after {0} new sub-issues; the job's log has the cause. Comment {1} to go on from there."
from_plan: "This branch carries out [the plan]({0}) of #{1}."
not_pushed: "Not pushed, so still open."
