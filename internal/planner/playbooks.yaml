# What is added around the work when the author has not broken it down.
#
# A step's title and description are the entries "KEY_title" and
# "KEY_description" of the planner's message catalogue, and a feature's steps
# have a "KEY_title_of" for a subject that is a noun. Steps with a stage below
# 0 come before the work, and the others after it. A step is left out if its
# condition does not hold, or if the author already asks for work in its mode.
bug:
  - {key: reproduce, mode: debug, stage: -1}
  - {key: regression, mode: test, stage: 1}
feature:
  - {key: design, mode: architect, stage: -1, when: complex}
  - {key: test, mode: test, stage: 1, when: adds_behaviour}
  - {key: document, mode: docs, stage: 1, when: user_visible}
  - {key: security, mode: review, stage: 2, when: security}
refactor:
  - {key: pin, mode: test, stage: -1, when: complex}
  - {key: unchanged, mode: test, stage: 1}
  - {key: document, mode: docs, stage: 1, when: docs_required}
chore:
  - {key: document, mode: docs, stage: 1, when: docs_required}
  - {key: unchanged, mode: test, stage: 1, when: risky}
# Where the author has broken it down, only a test plan adds a task.
listed:
  - {key: checks, mode: test, stage: 1, when: has_checks}
pull_request:
  - {key: checks, mode: test, stage: 1, when: has_checks}
  - {key: review, mode: review, stage: 2}
