overview: Overview
design: Design
plan: Plan
test: Test
notes: Notes
constraints: Constraints
questions: Open questions
related: Related specs
