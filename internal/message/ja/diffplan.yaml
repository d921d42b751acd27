review: "{0} をレビューする"
review_all: 変更をレビューする
review_rest: その他の変更をレビューする
review_root: ルートのファイルをレビューする
review_docs: ドキュメントをレビューする
review_derived: 生成されたファイルと外部から取り込んだファイルをレビューする
review_description: "{0}（{1}）の差分を読み、プルリクエストの説明どおりで、ほかの動作を壊していないことを確認する。"
review_again_description: 前回のレビューの後に {0} が変更された。その変更を読み直す。
review_acceptance: 指摘ごとにファイルと行が示されている。指摘がなければ、その旨が要約に書かれている。
finding_step: "{0}。{1}"

gains_parameters: 引数 {0} を追加
loses_parameters: 引数 {0} を削除
changes_parameters: 引数 {1} を {0} に変更
skips_verification: "{0} で検証を無効化"
runs_code: "{0} でコマンドまたはコードを実行"
raw_html: "{0} でエスケープせずに HTML を出力"
unsafe: unsafe なコード {0} を追加
drops_lock: ロック {0} を削除
takes_lock: ロック {0} を追加
starts_concurrent: "{0} で並行処理を開始"
deletes_files: "{0} でファイルを削除"
catches_all: "{0} ですべてのエラーを捕捉"
drops_error: "{0} を削除"
drops_check: 条件 {0} を削除
called_from: 差分の外の {0} ファイル（{1}）から呼ばれている
called_from.one: 差分の外の {1} から呼ばれている
and: "、"
only_source: "{0} ファイルのうち、テストと生成コード以外でソースコードが変わるのはこのファイルだけ"
only_sources: "{1} ファイルのうち、テストと生成コード以外でソースコードが変わるのは、このファイルと {0} の {2} ファイルだけ"
new_public: "{0} とともに新しく公開される名前"

removed_name: "{2} から削除された {1} の{0}を更新する"
renamed_name: "{2} に名前が変わった {1} の{0}を更新する"
uses: 残りの使用箇所 {0} 件
uses.one: 残りの使用箇所
mentions: 残りの記述 {0} 件
mentions.one: 残りの記述
still_has: "{0} が残っている"
removed_description: "{0} は {1} で定義されなくなったが、次の行に残っている: {2}"
removed_acceptance: "{0} を参照する箇所がないか、再び定義されている。"

test: 変更したコードをテストするか、既存のどのテストで確認できるかを示す
test_description: "{0} が変更されたが、{1} のテストは変更されていない。新しい動作のテストを書くか、どの既存テストで確認できるかを示す。"
test_acceptance: 動作の変更ごとに、その変更がないと失敗するテストがある。
untested_place: 変更されたが、{0} は変更されていない
untested_case: 変更されたが、{1} のテスト {0} は変更されていない
untested_inline: 変更されたが、同じファイルのテストは変更されていない

deleted_tests: "{0}を戻すか、不要な理由を示す"
tests: 削除されたテスト {0} 件
tests.one: 削除されたテスト
had_tests: "{0} があった"
deleted_description: "{1} から {0} が削除された。差分には、代わりのテストも、テスト対象のコードの削除も見当たらない。"
deleted_acceptance: 削除されたテストが戻っているか、その場合を何で確認できるかが要約に書かれている。

changelog_entry: "{0} に項目を追加する"
changelog_fragment: "{0} に変更履歴のファイルを追加する"
fragment_place: 未リリースの別の変更のファイル
changelog_place: 未リリースの変更の一覧に、このプルリクエストの項目がない
changelog_description: "{0} が変更されたが、{1} には何も追加されていない。"

migration: 新しいマイグレーションを既存のデータで試す
migration_description: "{0} で既存データが失われず、古いコードの実行中も動作し、ロールバックできることを確認する。"
drops_data: "データを削除する: {0}"
renames_data: "実行中のコードが読む名前を変更する: {0}"
requires_value: "値のない行があると失敗する: {0}"
rewritten_migration: 既存のマイグレーションが実行済みなら、変更を新しいマイグレーションに移す
rewritten_migration_description: "{0} を実行済みのデータベースでは再実行されないため、この変更が反映されない。"
rewritten_place: 変更されたが、実行済みのデータベースでは再実行されない

workflow: CI の変更を確認する
workflow_description: "{0} のトリガー、権限、シークレット、バージョンの固定を確認する。"
now_has: "{0} を追加"
no_longer_has: "{0} を削除"
is_gone: 実行されなくなる
privileged_trigger: フォークからのプルリクエストでもシークレットを使えるトリガー {0} を追加
grants_write: "{0} を許可"
reads_secret: "{0} を新たに使用"
ignores_failure: "{0} で失敗を無視"
new_action: サードパーティーのアクション {0} を新たに実行

capped: 変更された {1} ファイルのうち、GitHub から取得できたのは {0} ファイルだけです。残りはタスクに含まれません。すべてをレビューするには、プルリクエストを分割してください。
size: 差分は {0}、{1} 行
touches: 差分が{0}に関わる

data: 保存データ
delivery: CI・デプロイ
contract: API 仕様
dependencies: 依存関係

added: 追加
modified: 変更
removed: 削除
renamed: "{0} から名前を変更"
derived: 自動生成または外部のコード
noted: "{0}（{1}）"
files: "{0} ファイル"
files.one: 1 ファイル
and_more: "{0} ほか {1} 件"
comma: "、"
