review: "{0} をレビューする"
review_all: 変更をレビューする
review_rest: その他の変更をレビューする
review_docs: ドキュメントをレビューする
review_derived: 生成されたファイルと外部から取り込んだファイルをレビューする
review_description: "{0}（{1}）の差分を読み、プルリクエストの説明どおりで、ほかの動作を壊していないことを確認する。"
review_acceptance: 指摘ごとにファイルと行が示されている。指摘がなければ、その旨が要約に書かれている。
test: 差分にテストの変更がないため、テストを追加する
test_description: "{0} が変更されたが、対応するテストは変更されていない。新しい動作のテストを書くか、どの既存テストで確認できるかを示す。"
test_acceptance: 動作の変更ごとに、その変更がないと失敗するテストがある。
test_step: "テストが変更されていない {0} にテストが必要かを確認する"

capped: 変更された {1} ファイルのうち、GitHub から取得できたのは {0} ファイルだけです。残りはタスクに含まれません。すべてをレビューするには、プルリクエストを分割してください。
size: 差分は {0}、{1} 行
touches: 差分が{0}に関わる

security: セキュリティ
security_check: "{0} に誰がアクセスできるか、入力と機密情報の扱いが安全かを確認する"
money: 決済
money_check: "{0} の金額、端数処理、リトライを確認する"
data: 保存データ
data_check: "{0} で既存データが失われず、ロールバックできることを確認する"
delivery: CI・デプロイ
delivery_check: "{0} の権限、シークレット、バージョンの固定を確認する"
contract: API 仕様
contract_check: "{0} の変更後も既存のクライアントが動くことを確認する"
dependencies: 依存関係
dependencies_check: "{0} で追加・更新された依存関係を確認する"
lost_tests: テストの削除
lost_tests_check: "{0} のテスト対象がなくなったか、ほかでテストされていることを確認する"

added: 追加
modified: 変更
removed: 削除
renamed: "{0} から名前を変更"
derived: 自動生成または外部のコード
noted: "{0}（{1}）"
one_file: 1 ファイル
files: "{0} ファイル"
and_more: "{0} ほか {1} 件"
comma: "、"
