plan: Plan
before_merge: Before the merge
reported_done: Done, according to the author ({0})
changed_since_review: "changed since it was ticked: {0}"
done: "{0} of {1} done"
skipped: "{0} skipped"
all_done: all done
next: "next: {0}"
after: after {0}
starting_at: starting at {0}
from_comment: from a comment

approach: Approach
answer: Answer
where: Where to look
last_change: Last change to the first place
place: "{0} {1}."
place_in: "{0} in {1}"

related: Related
related.title: “{0}”
related.issue: "{0} (issue {1})"
related.pull: "{0} (pull {1})"
related.commit: "{0} (commit {1})"
related.closed: "{0}, closed"
related.change: "{0} {1}."
related.which: "{0}, which {1}."
related.one: "Possibly related: {0}"
related.several: "Possibly related:"

verification.passed: check passed
verification.reproduced: failed before the fix
verification.fixed: failed before the fix, passes after
verification.unchecked: "Ticked but unchecked, since the workflow sets no `check`: {0}."
verification.already_failing: "Ticked but unchecked, since the check already failed on the untouched code: {0}."

kind.bug: Bug fix
kind.feature: Feature
kind.question: Question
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
left_out: Boxes that Claude's plan leaves out
more: and {0} more
constraints: Constraints
files: Files ({0})
new_file: "{0} (new)"
removed_file: "{0} (removed)"
owners: owned by {0}
usual_owners: "Owners, where no others are named: {0}"
related_spec: a related spec
task_details: Task details
why: Complexity {0}/10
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
blocked_together: "**{0} are blocked.** {1}"
rebuilt: This comment's hidden state was damaged, so the plan was rebuilt from the issue and the visible ticks.
outdated: "The issue was edited after Claude wrote this plan, so the plan may be out of date. Comment {0} to update it."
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
planned_by_rules: Planned by Baton's rules, without a model.
planned_by_model: Planned by Claude, which read the code.
footer: Comment {0} for the commands.

sub_issue.part_of: "Task {0} of #{1}, in {2} mode."
sub_issue.blocked_by: "Blocked by {0}."
sub_issue.cut: The details are too long for an issue. The parent issue has them.

specs_unread: "The specs could not be read: {0}"
