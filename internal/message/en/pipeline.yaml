test_title: Add tests for it
docs_title: Update its documentation
changelog_entry: Add an entry to `{0}`
changelog_fragment: Add a changelog fragment in `{0}`
