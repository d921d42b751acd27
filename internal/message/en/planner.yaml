approach_many: "Tasks:"
approach_after: "{0} (after {1})"
approach_more: The plan has {0} more.
approach_none: Nothing is left to do.

reason_asks: "{0} separate asks"
risk_security: Touches security ({0})
risk_migration: Involves a migration ({0})
risk_concurrency: Involves concurrency ({0})
risk_money: Handles money ({0})
risk_api: Affects a public interface ({0})

title_answer: "Answer: {0}"
title_resolve: Resolve {0}
excluded: "Out of scope: {0}"

reproduce_title: Reproduce it in a failing test
repro_steps: "The author's steps:"
fix_title: Fix it
test_title: Add the tests
document_title: Update the docs
checks_title: Run the open checks
review_title: Review the change

group_title: "{0}, and {1} more"
grouped: The request has {0} pieces of work, grouped here into {1} tasks to fit the limit of {2}. None was dropped. Raise max_subtasks to see each as a task.
cycle: The request has {0} and {1} waiting for each other. To break the cycle, {0} does not wait for {1}.

question_repro: How can the problem be reproduced? Steps, an input or a log would help.
question_version: Which version and environment does it happen in?
question_goal: What exactly should change, and how will we know that it is done?
