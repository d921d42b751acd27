review: Review {0}
review_all: Review the changes
review_rest: Review the other changes
review_docs: Review the documentation
review_derived: Review the generated and vendored files
review_description: Read the diff of {0} ({1}), and check that it does what the pull request says and breaks nothing else.
review_acceptance: Each finding names a file and a line, or the summary says that there are none.
test: Add tests, since the diff changes none
test_description: "This code changed and no test of it did: {0}. Cover the new behaviour, or say which tests already do."
test_acceptance: Each change of behaviour has a test that fails without it.
test_step: "Check whether this code needs tests, since none of its own changed: {0}"

capped: GitHub lists only {0} of this pull request's {1} changed files, so the tasks leave the rest out. Split the pull request to have all of it reviewed.
size: "The diff changes {0}; lines to read: {1}"
touches: The diff involves {0}

security: security
security_check: Check who can reach {0}, and how input and secrets are handled there
money: payments
money_check: Check amounts, rounding and retries in {0}
data: stored data
data_check: Check that {0} keeps existing data and can be rolled back
delivery: CI or deployment
delivery_check: Check the permissions, secrets and pinned versions in {0}
contract: an API contract
contract_check: Check that existing clients still work with {0}
dependencies: dependencies
dependencies_check: Check any new or updated dependency in {0}
lost_tests: removed tests
lost_tests_check: Check that what {0} tested is gone, or is tested elsewhere

added: added
modified: changed
removed: removed
renamed: renamed from {0}
derived: generated or vendored
noted: "{0} ({1})"
one_file: 1 file
files: "{0} files"
and_more: "{0} and {1} more"
comma: ", "
