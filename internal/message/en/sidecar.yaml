check_refused: 'The check `{0}` was not allowed to run. Add `--allowedTools "{1}"` to `claude_args`.'
