verdict.finished: The run finished
verdict.stopped: The run stopped
verdict.planned: Claude wrote the plan
verdict.edited: Claude edited the plan
verdict.unchanged: The plan is unchanged
verdict.session: The agent changed the plan

count.done: "{0} done"
count.skipped: "{0} skipped"
count.blocked: "{0} blocked"
count.open: "{0} open"
more: and {0} more
quoted: "“{0}”"

stop.time_limit: It reached `time_limit`, and started no further task.
stop.budget: It reached `budget_usd`. Work on the task at hand is not kept.
stop.push_failed: Baton could not push, so it handed out no more work.
stop.review_rounds: The review still had findings after two rounds of fixing.
stop.max_turns: Claude Code reached its `--max-turns`.
stop.error: Claude Code ended with an error.
stop.not_started: The agent's step did not start, or failed before its first turn. The job's log has the cause.
stop.state_lost: The agent's progress could not be read, so the plan stays as it was. The job's log has the cause.
stop.no_plan: The agent ended without writing a plan.
stop.ended: The agent ended, or its step was cancelled, while there was work to do.
stop.blocked: No other task can start.
last_words: "Its last message was:"

status.complete: done
status.skipped: skipped
status.answered: answered, with no change
status.unconfirmed: done, for CI to confirm
status.pending: "**still open**"
verification.passed: done, check passed
verification.reproduced: done, the check failed before the fix
verification.fixed: done, failed before the fix, passes after
verification.already_failing: done, unchecked
verification.unchecked: done, unchecked
already_failing: The check already failed on the untouched code, so its failures say nothing about this run's work.
check_output: Its output
no_check: These ticks are unchecked. Set the input `check`, such as `make test`, and Baton runs it before each tick.

heading.blocked: "Blocked: {0}"
heading.ask: "Answer: {0}"
heading.review: "Review: {0}"
cut: This text was cut to fit. The job's summary has more.

plan.written: "The plan comment has its approach and its open tasks ({0})."
plan.rewritten: Claude rewrote the plan.
plan.answer: Answer
plan.questions: Questions
plan.left_out: Unticked boxes that the plan leaves out
plan.changed: "Changes to the plan: {0}."
plan.added: added {0}
plan.edited: edited {0}
plan.removed: removed {0}
plan.separator: "; "

denied_by_workflow: "Not allowed by the workflow: {0}. If the work needs one, add it to `--allowedTools`."
denied_by_baton: "Refused by Baton's guard: {0}."

next.start: To carry it out, comment {0}.
next.confirm: To have Claude confirm the answer, comment {0}.
next.answer: Answer in a comment. Then comment {0} for a new plan, or {1} to carry this one out.
next.unblock: To go on, reply with an answer or a hint, and comment {0}.
next.resume: To go on, comment {0}.

cost.usd: "Cost: ${0}"
cost.little: "Cost: under $0.01"
cost.tokens: "Cost: {0} tokens of new input and output"
cost.unknown: "Cost: not known"
cost.turns: "{0} turns"
cost.one_turn: 1 turn
log: log
