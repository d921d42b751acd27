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
