defines: defines {0}
uses: uses {0}
named: named in the request
frame: named in the stack trace
name: its name matches {0}
shares: mentions {0}
tests: tests {0}
listed: listed by a task
comma: ", "
and: "; "
too_large: No files are named, because the folder holds over {0} files or {1} GiB of text. Name one repository, or a part of it, with --repo.
issue: "issue"
task: task
identifier: "`{0}`"
word: '"{0}"'
last: "{0} and {1}"
place_raises: raises "{0}", which the {2} quotes
place_message: has the text "{0}", which the {2} quotes
place_line: has line {0}, which the {2} points to
place_frame: is in the stack trace
place_in_title: is named in the title
place_in_body: is named in the {2}
place_in_sample: is used by the code in the {2}
place_code: has the line `{0}`, which the {2} quotes
place_uses: uses {0}, which the {2} names
place_calls: calls {0}, which is to change
place_title_words: matches the title's words {0}
place_member: is a part of `{1}`, which the title names, and matches {0}
place_in_type: is a part of `{0}`, which the title names
place_in_file: is in the file that the title names
place_words: mentions {0}
