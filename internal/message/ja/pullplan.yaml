check_title: チェック `{0}` を成功させる
thread_title: レビューコメントに対応する
suggestion_title: 提案された変更を適用する
suggestion_altered: Baton は隠れたマークアップを除き、長い文章を切り詰めるため、この提案の写しは不完全です。提案の全体は、レビュアーが GitHub 上でコミットできます。
thread_place: にレビューコメントがあります
thread_code: "コメントは次の行に付いています（その後、位置が変わっている場合があります）:"
thread_lines: "コメントは、当時の差分のうち次の最後の行に付いています:"
thread_comment: "{0} のコメント:"
linked_blocked: "#{0} の計画では、このタスクは保留中です:"
linked_after: "#{0} の計画では、このタスクは次のタスクの後に行います:"
linked_constraints: "#{0} の制約:"
too_many_checks: 失敗したチェック {1} 件のうち {0} 件だけを載せています。
too_many_threads: 未解決のレビュースレッド {1} 件のうち {0} 件だけを載せています。
too_many_linked: リンクされた Issue の未完了タスク {1} 件のうち {0} 件だけを載せています。

thread: "{0} のレビュー"
thread.answered: 回答済み
thread.resolved: 解決済み
thread.unresolved: まだ未解決
check: 失敗の詳細
check.passes: 現在は成功
check.not_passed: まだ成功していません
check.awaited: 最新のコミットの結果待ち
awaited.review: レビュアーの確認待ち
awaited.checks: CI の結果待ち
linked: "#{1} の {0}"
log: "{0}: ログの末尾"

answer.changed: "{0} で変更しました。"
answer.unchanged: この件のコミットはありません。
answer.blocked: この件は未完了です。
linked_done: "#{0} での実行で {1} が完了しました。"
commit_subject: "{0} へのレビューコメントに対応する"
