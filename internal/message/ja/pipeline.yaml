test_title: テストを追加する
docs_title: ドキュメントを更新する
changelog_entry: "`{0}` に変更内容を追記する"
changelog_fragment: "`{0}` に変更履歴のファイルを追加する"
