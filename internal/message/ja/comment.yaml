plan: 計画
before_merge: マージの前に
reported_done: 作成者によれば完了済み（{0}）
changed_since_review: "完了後の変更: {0}"
done: "{1} 件中 {0} 件完了"
skipped: "{0} 件スキップ"
all_done: すべて完了
next: 次は {0}
after: "{0} の後"
starting_at: "{0} から着手"
from_comment: コメントより

approach: 方針
answer: 回答
where: 確認する場所
last_change: 最初の箇所への最後の変更
place: "{0}：{1}。"
place_in: "{1} の {0}"

related: 関連
related.title: 「{0}」
related.issue: "{0}（Issue {1}）"
related.pull: "{0}（プルリクエスト {1}）"
related.commit: "{0}（コミット {1}）"
related.closed: "{0}、クローズ済み"
related.change: "{0}：{1}。"
related.which: "{0}：{1}。"
related.one: "関連する可能性：{0}"
related.several: 関連する可能性：

verification.passed: チェック成功
verification.reproduced: 修正前は失敗
verification.fixed: 修正前は失敗、修正後は成功
verification.unchecked: "ワークフローに `check` がないため、{0} の完了は未検証です。"
verification.already_failing: "変更前のコードでもチェックが失敗したため、{0} の完了は未検証です。"

kind.bug: バグ修正
kind.feature: 機能追加
kind.question: 質問
kind.docs: ドキュメント
kind.refactor: リファクタリング
kind.chore: 保守作業

status.pending: 未着手
status.in-progress: 作業中
status.complete: 完了
status.blocked: 保留
status.skipped: スキップ

warnings: 注意
questions: 確認したいこと
left_out: Claude の計画に含まれていないチェック項目
more: ほか {0} 件
constraints: 制約
files: ファイル（{0} 件）
new_file: "{0}（新規）"
removed_file: "{0}（削除）"
owners: 担当 {0}
usual_owners: 記載のないファイルの担当 {0}
related_spec: 関連する仕様
task_details: タスクの詳細
why: 複雑度 {0}/10
tokens: "{0} トークン"
cost: "{0} トークン、{1}"

fact.steps: 手順：
fact.acceptance: 完了条件：
fact.places: 場所：{0}
fact.files: ファイル：{0}
fact.check: 確認コマンド：{0}
fact.summary: 結果：{0}
fact.notes: メモ：{0}
fact.code: コード：{0}
fact.cost: コスト：{0}

compare: "ここまでの作業は {1} にあります。[プルリクエストを作成]({0})"
compare_several: ここまでの作業は複数のブランチにあります。それぞれプルリクエストを作成してください。
blocked_because: "**{0} は保留中です**：{1}"
blocked_together: "**{0} は保留中です**：{1}"
rebuilt: このコメントの内部データが壊れていたため、本文とチェックの状態から計画を作り直しました。
outdated: "Claude が計画を作成した後に本文が編集されたため、計画が古くなっている可能性があります。{0} で更新できます。"
revised: 計画を更新しました：{0}。
revision.added: "{0} を追加"
revision.reworded: "{0} の文言を変更"
revision.removed: "{0} を削除"
revision.restated: "{0} に本文のチェックを反映"
revision.grown: 完了済みの {0} の内容が変化（チェックを外すと再開できます）
revision.separator: 、

cut_graph: コメントの文字数制限のため、図を省略しました。
cut_details: コメントの文字数制限のため、詳細を省略しました。ジョブのサマリーで確認できます。
no_checkout: 関連ファイルを表示するには、Baton の前に `actions/checkout` を実行してください。
planned_by_rules: Baton がモデルを使わず、ルールで作成した計画です。
planned_by_model: Claude がコードを読んで作成した計画です。
footer: 操作方法は {0} で確認できます。

sub_issue.part_of: "#{1} のタスク {0}（{2} モード）です。"
sub_issue.blocked_by: "先に {0} を完了する必要があります。"
sub_issue.cut: 詳細は長すぎるため省略しました。親の課題を参照してください。

specs_unread: "仕様を読み込めませんでした：{0}"
