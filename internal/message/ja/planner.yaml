approach_many: "タスク:"
approach_after: "{0} ({1} の後)"
approach_more: 計画には、このほかに {0} 件あります。
approach_none: 残っている作業はありません。

reason_asks: 依頼が {0} 件
risk_security: セキュリティに関わる（{0}）
risk_migration: 移行を伴う（{0}）
risk_concurrency: 並行処理に関わる（{0}）
risk_money: 金銭を扱う（{0}）
risk_api: 公開インターフェースに影響する（{0}）

title_answer: 「{0}」に回答する
title_resolve: "{0} に対応する"
excluded: "対象外: {0}"

reproduce_title: 失敗するテストで再現する
repro_steps: "報告された手順:"
fix_title: 不具合を修正する
test_title: テストを追加する
document_title: ドキュメントを更新する
checks_title: 未確認の項目を確認する
review_title: 変更をレビューする

group_title: "{0} ほか {1} 件"
grouped: "{0} 件の作業を、上限の {2} 件に収まるよう {1} 件のタスクにまとめました。省いた作業はありません。個別のタスクにするには max_subtasks を増やしてください。"
cycle: "{0} と {1} が互いを待つ指定になっています。循環を避けるため、{0} は {1} を待たないことにしました。"

question_repro: どうすれば再現できますか？ 手順、入力、ログのいずれかがあると助かります。
question_version: どのバージョン・環境で発生しますか？
question_goal: 具体的に何を変更し、どうなれば完了ですか？
