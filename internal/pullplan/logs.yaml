# Patterns for the lines of a job's log, without their timestamps.

# A line that reports a failure.
failure:
  - '^\s*(--- )?FAIL(ED|URES?)?\b'
  - '^(=+|_+) (FAILURES|ERRORS) '
  - '^\s*(panic|fatal|Failures?|failures|Error|error(\[\w+\])?|ERROR)( \(.*\))?:'
  - '^\[ERROR\]'
  - '^##\[error\]'
  - '^\s*(not ok|✗|✖|×|●|E  ) '
  - '\b\w*(Error|Exception): '
  - '\b(error|FAILED)\b.*[:\d]'
  - '^[\w./-]+\.\w+:\d+(:\d+)?: '
  - "' panicked at "

# A line that says nothing about a failure.
noise:
  - '^\s*$'
  - '^(ok|\?)\s+\S+\s+(\(cached\)|[\d.]+s|\[no test files\])'
  - '^\s*(PASS\b|--- (PASS|SKIP)|=== (RUN|PAUSE|CONT|NAME)|ok \d+ |✓|✔|√)'
  - ' \.\.\. (ok|ignored|skipped)$'
  - ' (PASSED|SKIPPED)\b.*\[ *\d+%\]$'
  - '^\s*(go: downloading|(\[INFO\] )?Download(ing|ed)|Compiling|Checking \S+ v\d|Collecting|Requirement already satisfied) '
  - '^\[INFO\][ -]*$'
  - '^\[ERROR\]\s*($|-> \[Help|\[Help \d|To see the full stack trace|Re-run Maven|For more information about the errors|After correcting the problems)'
  - '^npm (ERR!|error) +(A complete log|/|$)'
  - '^##\[(debug|group|endgroup|command)\]'
  - '^##\[error\]Process completed with exit code'
