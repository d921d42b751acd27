last_changed: last changed {0}{1}
changed: changed {0}{1}
these_lines: these lines
# These say when or why, and complete the two sentences above.
on_date: " on {0}"
after_good: ", after the {0} that worked"
after_good_commit: ", after {0}, which worked"
after_cited: ", after {0}, which the issue cites"
between: ", between {0} and {1}, which the issue names"
cited: ", and the issue cites it"
pull: pull {0}
commit: commit {0}
same_error: has the same error
same_name: also names `{0}`
