check_title: Make the check `{0}` pass
thread_title: Answer the review comment
suggestion_title: Apply the suggested change
suggestion_altered: This copy of the suggestion is incomplete, because Baton removes hidden markup and cuts long texts. The reviewer can commit the whole suggestion on GitHub.
thread_place: has the review comment
thread_code: "The comment is on these lines, which may have moved since:"
thread_lines: "The comment is on the last of these lines of the diff, as it was then:"
thread_comment: "{0} wrote:"
linked_blocked: "In the plan of #{0}, this task is blocked:"
linked_after: "In the plan of #{0}, this task follows:"
linked_constraints: "The constraints of #{0}:"
too_many_checks: Only {0} of the {1} failed checks are listed.
too_many_threads: Only {0} of the {1} unresolved review threads are listed.
too_many_linked: Only {0} of the linked issue's {1} open tasks are listed.

thread: review by {0}
thread.answered: answered
thread.resolved: resolved
thread.unresolved: not resolved yet
check: failure
check.passes: passes now
check.not_passed: has not passed yet
check.awaited: no result on the newest commit yet
awaited.review: waiting for the reviewer
awaited.checks: waiting for CI
linked: "{0} of #{1}"
log: "{0}: the end of the log"

answer.changed: Changed in {0}.
answer.unchanged: No commit was made for this.
answer.blocked: This is not done.
linked_done: "A run on #{0} finished {1}."
commit_subject: Address the review comment on {0}
