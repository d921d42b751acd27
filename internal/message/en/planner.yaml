approach_many: "Tasks:"
approach_after: "{0} (after {1})"
approach_more: The plan has {0} more.
approach_none: Nothing is left to do.

reason_trivial: A small correction
reason_asks: "{0} separate asks"
reason_bug: One fault to find and fix
reason_feature: One feature
reason_question: A question, with nothing to change
reason_docs: Only documentation changes
reason_refactor: A change of structure, not of behaviour
reason_chore: Routine upkeep
reason_broad: Reaches across the system
reason_intermittent: Does not happen every time
risk_security: Touches security ({0})
risk_migration: Involves a migration ({0})
risk_concurrency: Involves concurrency ({0})
risk_money: Handles money ({0})
risk_api: Affects a public interface ({0})
risk_performance: Concerns performance ({0})

title_about: "{0}: {1}"
title_answer: "Answer: {0}"
title_resolve: Resolve {0}
title_diagnose: "Diagnose: {0}"
title_fix: "Fix: {0}"
title_thing_architect: Work out {0}
title_thing_ask: Do {0}
title_thing_code: Implement {0}
title_thing_docs: Write {0}
title_thing_review: Do {0}
title_thing_test: Add {0}
part_of: Part of “{0}”.
part_of_group: Under “{0}”, part of “{1}”.
excluded: "Out of scope: {0}"
repro_steps: "The author's steps:"

reproduce_title: "Reproduce and find the cause: {0}"
reproduce_description: Make the failure happen, narrow it down, and name the file and line at fault.
fix_description: Remove the cause, not only the symptom, with the smallest change that does it.
regression_title: "Add a regression test: {0}"
regression_description: Write a test that fails without the fix and passes with it.
design_title: "Settle the design: {0}"
design_title_of: Design {0}
design_description: Decide how the parts fit with the code that exists, and how the risks are met, before building them.
test_title: "Add tests: {0}"
test_title_of: Add tests for {0}
test_description: Cover the new behaviour, its edge cases and its failures.
document_title: "Update the docs: {0}"
document_title_of: Document {0}
document_description: Tell users what is new and how to use it.
security_title: "Review security: {0}"
security_title_of: Review the security of {0}
security_description: Check who can do what, how secrets and input are handled, and what happens on failure.
pin_title: "Pin today's behaviour with tests: {0}"
pin_description: Cover what the code does now, so that the change can be shown to keep it.
unchanged_title: "Check that nothing broke: {0}"
unchanged_description: Run the tests, and add any that the change shows to be missing.
checks_title: "Run the open checks: {0}"
checks_description: The author lists these checks, and they are not ticked yet.
review_title: "Review: {0}"
review_description: Check the change against its description, for behaviour, security and tests.

group_title: "{0}, and {1} more"
group_description: "{0} asks of “{1}”, listed as steps."
grouped: The request has {0} pieces of work, grouped here into {1} tasks to fit the limit of {2}. None was dropped. Raise max_subtasks to see each as a task.
cycle: The request has {0} and {1} waiting for each other. To break the cycle, {0} does not wait for {1}.

question_repro: How can the problem be reproduced? Steps, an input or a log would help.
question_version: Which version and environment does it happen in?
question_target: How fast is it now, and how fast does it need to be?
question_goal: What exactly should change, and how will we know that it is done?
