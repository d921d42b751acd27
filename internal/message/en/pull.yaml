untitled: "Work on issue {0}"
heading: "Carries out [the plan]({0}) of #{1}. Tasks closed: {2} of {3}."
more: and {0} more, which the plan lists
status.complete: done
status.skipped: skipped
status.pending: "**open**"
status.in-progress: "**in progress**"
status.blocked: "**blocked**"
elsewhere: "**not in this pull request**, but on {0}"
merged_earlier: merged earlier

cost.one_run: "Cost of 1 run: {0}"
cost.runs: "Cost of {1} runs: {0}"
cost.tokens: "{0} tokens of new input and output"
cost.unknown: not known
cost.partly: not known for {0} of them

plan.open: The work so far is in pull request {0}.
plan.not_in_it: "Not in it yet: [{0}]({1})"
plan.merged_into: The work so far is merged into {0}, and the next run starts from there.

report.opened: Opened pull request {0}.
report.opened_ready: Opened pull request {0}. It is ready for review, since this repository does not support drafts.
report.existing: The plan's pull request is {0}.
report.conflict: "**{0} conflicts with the pull request, so its commits are not in it.** They stay on that branch. Merge it into {1} with git and push, or [resolve the conflict in a pull request between the two]({2})."
report.forbidden: "**Baton may not open a pull request here.** Turn on “Allow GitHub Actions to create and approve pull requests” under [Settings, Actions, General]({0}). If it is greyed out, the organization has to turn it on first."
report.failed: "**The pull request is not up to date.** The commits are safe on the run's branch. The next run tries again, and so does a re-run of this job. The error was: {0}"
report.open_yourself: "[Open the pull request yourself]({0}) from {1}, and later runs add to it."
