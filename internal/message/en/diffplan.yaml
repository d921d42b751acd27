review: Review {0}
review_all: Review the changes
review_rest: Review the other changes
review_root: Review the files at the root
review_docs: Review the documentation
review_derived: Review the generated and vendored files
review_description: Read the diff of {0} ({1}), and check that it does what the pull request says and breaks nothing else.
review_again_description: "These files changed after the last review: {0}. Read their changes again."
review_acceptance: Each finding names a file and a line, or the summary says that there are none.
finding_step: "{0}. {1}"

# What a review says of a place. Each text continues a sentence that starts with the place.
gains_parameters: now also takes {0}
loses_parameters: no longer takes {0}
changes_parameters: now takes {0} in place of {1}
skips_verification: turns off a verification with {0}
runs_code: runs a command or evaluates code with {0}
raw_html: writes unescaped HTML with {0}
unsafe: adds unsafe code with {0}
drops_lock: no longer locks with {0}
takes_lock: now locks with {0}
starts_concurrent: starts concurrent work with {0}
deletes_files: deletes files with {0}
catches_all: now catches every error with {0}
drops_error: no longer has {0}
drops_check: no longer has the check {0}
called_from: "is called in {0} files outside the diff: {1}"
called_from.one: is called outside the diff, at {1}
and: ", and "
only_source: is in the only one of the {0} files that changes source code, apart from tests and generated code
only_sources: is in one of only {2} files out of {1} that change source code, apart from tests and generated code. The rest is at {0}
new_public: is new and declared public, along with {0}

removed_name: Update {0} of {1}, which is removed from {2}
renamed_name: Update {0} of {1}, which is renamed to {2}
uses: "{0} remaining uses"
uses.one: the remaining use
mentions: "{0} remaining mentions"
mentions.one: the remaining mention
still_has: still has {0}
removed_description: "{1} no longer defines {0}, and these lines still have it: {2}."
removed_acceptance: Nothing refers to {0}, or it is defined again.

test: Test the changed code, or say what already does
test_description: "This code changed: {0}. Its tests did not: {1}. Cover the new behaviour, or say which tests already do."
test_acceptance: Each change of behaviour has a test that fails without it.
untested_place: changes, and {0} does not
untested_case: changes, and its test {0} in {1} does not
untested_inline: changes, and the tests in that file do not

deleted_tests: Restore {0}, or say why not
tests: "{0} deleted tests"
tests.one: the deleted test
had_tests: had {0}
deleted_description: The pull request deletes {0} from {1}. The diff shows no replacement, and no removal of the code under test.
deleted_acceptance: Each deleted test is back, or the summary says what covers its case.

changelog_entry: Add an entry to {0}
changelog_fragment: Add a changelog fragment to {0}
fragment_place: is an example, from another unreleased change
changelog_place: collects the unreleased changes, and has nothing from this pull request
changelog_description: The pull request changes {0} and adds nothing to {1}.

migration: Try the new migration on existing data
migration_description: Check that {0} keeps existing data, works while the old code still runs, and can be rolled back.
drops_data: "deletes data: {0}"
renames_data: "renames what the running code still reads: {0}"
requires_value: "fails on rows that have no value: {0}"
rewritten_migration: Put the change to an existing migration in a new one, if it has run anywhere
rewritten_migration_description: A database that has run {0} does not run it again, so it misses this change.
rewritten_place: is changed, and a database that has run it will not run it again

workflow: Confirm the change to CI
workflow_description: Check the triggers, permissions, secrets and pinned versions in {0}.
now_has: now has {0}
no_longer_has: no longer has {0}
is_gone: no longer runs
privileged_trigger: adds the trigger {0}, which has the repository's secrets even for a fork's pull request
grants_write: grants {0}
reads_secret: starts to read {0}
ignores_failure: lets a failure pass with {0}
new_action: starts to run the third-party action {0}

capped: GitHub lists only {0} of this pull request's {1} changed files, so the tasks leave the rest out. Split the pull request to have all of it reviewed.
size: "The diff changes {0}; lines to read: {1}"
touches: The diff involves {0}

data: stored data
delivery: CI or deployment
contract: an API contract
dependencies: dependencies

added: added
modified: changed
removed: removed
renamed: renamed from {0}
derived: generated or vendored
noted: "{0} ({1})"
files: "{0} files"
files.one: 1 file
and_more: "{0} and {1} more"
comma: ", "
