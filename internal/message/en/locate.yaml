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
identifier: "`{0}`"
word: '"{0}"'
last: "{0} and {1}"
place_raises: raises "{0}", which the issue quotes
place_message: has the text "{0}", which the issue quotes
place_line: has line {0}, which the issue points to
place_frame: is in the stack trace
place_in_title: is named in the title
place_in_body: is named in the issue
place_in_sample: is used by the code in the issue
place_code: has the line `{0}`, which the issue quotes
place_uses: uses {0}, which the issue names
place_calls: calls {0}, which is to change
place_title_words: has the title's words {0}
place_words: mentions {0}
