defines: "{0} を定義"
uses: "{0} を使用"
named: 依頼文に記載
frame: スタックトレースに出現
name: ファイル名が {0} に一致
shares: "{0} を含む"
tests: "{0} のテスト"
listed: タスクに記載
comma: "・"
and: "、"
too_large: フォルダーが上限（{0} ファイル、またはテキスト {1} GiB）を超えているため、ファイルは挙げていません。--repo でリポジトリかその一部を指定してください。
issue: "issue "
task: タスク
identifier: "`{0}`"
word: "「{0}」"
last: "{0}・{1}"
place_raises: は、{2}に引用されたエラー「{0}」を発生させます
place_message: には、{2}に引用された「{0}」があります
place_line: には、{2}が指す {0} 行目があります
place_frame: は、スタックトレースに現れます
place_in_title: は、タイトルに名前があります
place_in_body: は、{2}に名前があります
place_in_sample: は、{2}のコードで使われています
place_code: には、{2}に引用された行 `{0}` があります
place_uses: は、{2}にある {0} を使っています
place_calls: は、変更される {0} を呼び出しています
place_title_words: は、タイトルの語{0}に一致します
place_member: は、タイトルにある `{1}` の一部で、{0}に一致します
place_in_type: は、タイトルにある `{0}` の一部です
place_in_file: は、タイトルに名前があるファイルの中にあります
place_words: には、{0}があります
