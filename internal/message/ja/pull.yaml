untitled: "Issue {0} の作業"
heading: "#{1} の[計画]({0})に沿った変更です。{3} 件中 {2} 件のタスクが終了しています。"
more: ほか {0} 件（計画を参照）
status.complete: 完了
status.skipped: スキップ
status.pending: "**未完了**"
status.in-progress: "**作業中**"
status.blocked: "**保留**"
elsewhere: "**このプルリクエストには未反映**（{0} にあります）"
merged_earlier: マージ済み

cost.one_run: 実行 1 回のコスト：{0}
cost.runs: 実行 {1} 回のコスト：{0}
cost.tokens: 新規の入出力 {0} トークン
cost.unknown: 不明
cost.partly: うち {0} 回は不明

plan.open: ここまでの作業はプルリクエスト {0} にあります。
plan.not_in_it: "未反映：[{0}]({1})"
plan.merged_into: ここまでの作業は {0} にマージされています。次の実行はそこから始まります。

report.opened: プルリクエスト {0} を作成しました。
report.opened_ready: プルリクエスト {0} を作成しました。このリポジトリではドラフトを使えないため、レビュー可能な状態です。
report.existing: この計画のプルリクエストは {0} です。
report.conflict: "**{0} はプルリクエストと競合するため、反映されていません。** コミットはそのブランチに残っています。git で {1} にマージしてプッシュするか、[両ブランチ間のプルリクエストで競合を解消]({2})してください。"
report.forbidden: "**このリポジトリでは Baton がプルリクエストを作成できません。** [Settings → Actions → General]({0}) で「Allow GitHub Actions to create and approve pull requests」を有効にしてください。選択できない場合は、先に Organization で有効にする必要があります。"
report.failed: "**プルリクエストは最新ではありません。** コミットは実行のブランチに残っており、次の実行か、このジョブの再実行で再試行します。エラー：{0}"
report.open_yourself: "{1} から[プルリクエストを手動で作成]({0})すると、以降の実行はそこに追加します。"
