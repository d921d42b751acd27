approach_many: "タスク:"
approach_after: "{0} ({1} の後)"
approach_more: 計画には、このほかに {0} 件あります。
approach_none: 残っている作業はありません。

reason_trivial: 小さな修正
reason_asks: 依頼が {0} 件
reason_bug: 不具合 1 件の調査と修正
reason_feature: 機能 1 件の追加・変更
reason_question: 質問のみで、変更は不要
reason_docs: ドキュメントのみの変更
reason_refactor: 動作を変えない構造の変更
reason_chore: 定常的な保守作業
reason_broad: システムの広い範囲に及ぶ
reason_intermittent: 毎回は再現しない
risk_security: セキュリティに関わる（{0}）
risk_migration: 移行を伴う（{0}）
risk_concurrency: 並行処理に関わる（{0}）
risk_money: 金銭を扱う（{0}）
risk_api: 公開インターフェースに影響する（{0}）
risk_performance: 性能に関わる（{0}）

title_about: 「{1}」について{0}
title_answer: 「{0}」に回答する
title_resolve: "{0} に対応する"
title_diagnose: 「{0}」の原因を調べる
title_fix: 「{0}」を修正する
title_thing_architect: 「{0}」を決める
title_thing_ask: 「{0}」を調べる
title_thing_code: 「{0}」を実装する
title_thing_docs: 「{0}」を書く
title_thing_review: 「{0}」を行う
title_thing_test: 「{0}」を追加する
part_of: 「{0}」の一部です。
part_of_group: 「{1}」のうち、「{0}」の作業です。
excluded: "対象外: {0}"
repro_steps: "報告された手順:"

reproduce_title: 「{0}」を再現して原因を特定する
reproduce_description: 問題を再現して範囲を絞り込み、原因のファイルと行を特定します。
fix_description: 症状を抑えるだけでなく、必要最小限の変更で原因を取り除きます。
regression_title: 「{0}」の回帰テストを追加する
regression_description: 修正前は失敗し、修正後は成功するテストを書きます。
design_title: 「{0}」の設計を決める
design_title_of: "{0}を設計する"
design_description: 実装の前に、既存コードとの組み合わせ方とリスクへの対処を決めます。
test_title: 「{0}」のテストを追加する
test_title_of: "{0}のテストを追加する"
test_description: 新しい動作を、境界条件と失敗時も含めてテストします。
document_title: 「{0}」をドキュメントに反映する
document_title_of: "{0}のドキュメントを書く"
document_description: 何が変わり、どう使うのかを利用者向けに説明します。
security_title: 「{0}」のセキュリティをレビューする
security_title_of: "{0}のセキュリティをレビューする"
security_description: 権限、秘密情報と入力の扱い、失敗時の動作を確認します。
pin_title: 「{0}」の前に現在の動作をテストで固定する
pin_description: 変更後も動作が同じだと示せるように、現在の動作をテストにします。
unchanged_title: 「{0}」で既存の動作が壊れていないか確認する
unchanged_description: テストを実行し、足りないテストがあれば追加します。
checks_title: 「{0}」の未確認の項目を確認する
checks_description: 説明に挙げられた確認項目のうち、まだチェックされていないものです。
review_title: 「{0}」をレビューする
review_description: 変更が説明どおりかを、動作・セキュリティ・テストの観点で確認します。

group_title: "{0} ほか {1} 件"
group_description: 「{1}」の依頼 {0} 件を、ステップとしてまとめています。
grouped: "{0} 件の作業を、上限の {2} 件に収まるよう {1} 件のタスクにまとめました。省いた作業はありません。個別のタスクにするには max_subtasks を増やしてください。"
cycle: "{0} と {1} が互いを待つ指定になっています。循環を避けるため、{0} は {1} を待たないことにしました。"

question_repro: どうすれば再現できますか？ 手順、入力、ログのいずれかがあると助かります。
question_version: どのバージョン・環境で発生しますか？
question_target: 現在の速度と、目標とする速度はどのくらいですか？
question_goal: 具体的に何を変更し、どうなれば完了ですか？
