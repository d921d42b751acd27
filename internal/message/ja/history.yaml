last_changed: "{1}{0}を最後に変更しました"
changed: "{1}{0}を変更しました"
these_lines: この箇所
# These say when or why, and complete the two sentences above.
on_date: "{0} に"
after_good: 動作していた {0} より後に、
after_good_commit: 動作していた{0} より後に、
after_cited: Issue が挙げている{0} より後に、
between: "{0} と、Issue が挙げている {1} の間に、"
cited: Issue が挙げている変更で、
pull: プルリクエスト {0}
commit: コミット {0}
same_error: 同じエラーが出ています
same_name: "`{0}` にも言及しています"
