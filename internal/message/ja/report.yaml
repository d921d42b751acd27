verdict.finished: 実行が完了しました
verdict.stopped: 実行が停止しました
verdict.planned: Claude が計画を作成しました
verdict.edited: Claude が計画を編集しました
verdict.unchanged: 計画は変わっていません
verdict.session: エージェントが計画を変更しました

count.done: 完了 {0} 件
count.skipped: スキップ {0} 件
count.blocked: 保留 {0} 件
count.open: 未完了 {0} 件
more: ほか {0} 件
quoted: 「{0}」

stop.time_limit: "`time_limit` に達したため、次のタスクを開始しませんでした。"
stop.budget: "`budget_usd` に達しました。作業中だったタスクの変更は残りません。"
stop.push_failed: プッシュできなかったため、次の作業を渡しませんでした。
stop.review_rounds: 2 回修正した後も、レビューの指摘が残っています。
stop.max_turns: Claude Code が `--max-turns` に達しました。
stop.error: Claude Code がエラーで終了しました。
stop.not_started: エージェントのステップが開始されなかったか、最初のターンの前に失敗しました。原因はジョブのログにあります。
stop.state_lost: エージェントの進捗を読み取れなかったため、計画は変更していません。原因はジョブのログにあります。
stop.no_plan: エージェントは計画を作成せずに終了しました。
stop.ended: 作業が残っている状態で、エージェントが終了したか、ステップがキャンセルされました。
stop.blocked: ほかに開始できるタスクはありません。
last_words: 最後のメッセージは次のとおりです。

status.complete: 完了
status.skipped: スキップ
status.answered: 変更せずに回答
status.unconfirmed: 完了、CI の確認待ち
status.pending: "**未完了**"
verification.passed: 完了、チェック成功
verification.reproduced: 完了、修正前はチェック失敗
verification.fixed: 完了、修正前は失敗、修正後は成功
verification.already_failing: 完了、未検証
verification.unchecked: 完了、未検証
already_failing: 変更前のコードでもチェックが失敗したため、その失敗から今回の作業の良否は判断できません。
check_output: チェックの出力
no_check: これらの完了は未検証です。入力 `check` に `make test` などを設定すると、Baton が完了の前に実行します。

heading.blocked: 保留：{0}
heading.ask: 回答：{0}
heading.review: レビュー：{0}
cut: 長すぎるため省略しました。続きはジョブのサマリーにあります。

plan.written: 方針と未完了のタスク（{0} 件）は計画のコメントにあります。
plan.rewritten: Claude が計画を書き直しました。
plan.answer: 回答
plan.questions: 質問
plan.left_out: 計画に含まれなかった未完了のチェックボックス
plan.changed: 計画の変更：{0}。
plan.added: "{0}を追加"
plan.edited: "{0} を編集"
plan.removed: "{0} を削除"
plan.separator: 、

denied_by_workflow: ワークフローで許可されていないツール：{0}。作業に必要なら `--allowedTools` に追加してください。
denied_by_baton: Baton のガードが拒否したツール：{0}。

next.start: 実行するには {0} とコメントしてください。
next.confirm: この回答を Claude に確認させるには、{0} とコメントしてください。
next.answer: コメントで回答してください。その後、計画を作り直すには {0}、このまま実行するには {1} とコメントしてください。
next.unblock: 続けるには、質問に回答するか保留の原因を解消してから、{0} とコメントしてください。
next.resume: 続けるには {0} とコメントしてください。

cost.usd: 費用：${0}
cost.little: 費用：$0.01 未満
cost.tokens: 費用：新規の入力と出力で {0} トークン
cost.unknown: 費用：不明
cost.turns: "{0} ターン"
cost.one_turn: 1 ターン
log: ログ
