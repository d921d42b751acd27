check_refused: '確認コマンド `{0}` の実行が許可されていません。`claude_args` に `--allowedTools "{1}"` を追加してください。'
