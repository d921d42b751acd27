verdict: "{0} in {1}"
tasks: "{0} tasks"
one_task: one task
complexity: complexity {0}/10
done: "{0} done"
all_done: all done
next: "next: {0}"
after: after {0}

kind.bug: Bug fix
kind.feature: Feature
kind.question: Answer
kind.docs: Documentation
kind.refactor: Refactoring
kind.chore: Chore

status.pending: open
status.in-progress: in progress
status.complete: done
status.blocked: blocked
status.skipped: skipped

warnings: Warnings
questions: Open questions
constraints: Constraints
files: Files ({0})
new_file: "{0} (new)"
removed_file: "{0} (removed)"
owners: owned by {0}
related_spec: a related spec
task_details: Task details
why: Why this complexity
tokens: "{0} tokens"
cost: "{0} tokens, {1}"

fact.steps: "Steps:"
fact.acceptance: "Done when:"
fact.places: "Where: {0}"
fact.files: "Files: {0}"
fact.check: "Check: {0}"
fact.summary: "Result: {0}"
fact.notes: "Notes: {0}"
fact.code: "Code: {0}"
fact.cost: "Cost: {0}"

compare: "[Open a pull request]({0}) with the work so far, on {1}."
compare_several: "The work so far is on several branches. Open a pull request for each:"
blocked_because: "**{0} is blocked.** {1}"
rebuilt: This comment's hidden state was damaged, so the plan was rebuilt from the issue and the visible ticks.
revised: "Planned again: {0}."
revision.added: added {0}
revision.reworded: reworded {0}
revision.removed: removed {0}
revision.restated: took over the author's ticks for {0}
revision.grown: "{0} changed after being closed (untick to reopen)"
revision.separator: "; "

cut_graph: The graph was cut to fit GitHub's size limit.
cut_details: Details were cut to fit GitHub's size limit; the job's summary has them.
no_checkout: To get files, run `actions/checkout` before Baton.
footer: Planned by Baton. Tick a box when it is done, or comment {0}.

report.heading: "The agent's run has ended, and the plan has these changes:"
report.task: "{0}: {1}"
report.added: added
report.edited: edited
report.removed: "removed: **{0}**"
report.more: and more

sub_issue.part_of: "Task {0} of #{1}, in {2} mode."
sub_issue.blocked_by: "Blocked by {0}."
sub_issue.cut: The details are too long for an issue. The parent issue has them.

specs_unread: "The specs could not be read: {0}"
