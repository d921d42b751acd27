# Entries are separated by white space.

# In source code: what comes before a name that is being defined, what starts a
# branch, and what shows that name(...) is a call.
definers: def defp defmodule func fn fun function class struct enum trait interface type impl module object record define
branches: if elif elsif for foreach while switch match case when unless
callers: return new await else throw raise assert yield print not and or in is with go defer lambda echo puts
# The names of constructors, and what shows that a string is an error's message.
constructors: __init__ __new__ init initialize constructor new
raising: raise throw panic bail errorf unimplemented unreachable
# What shows, before the key of a message, that the code gives that message.
reporting: return err error warn warning report add_message messageid

# In a request. Filler is what any request may say, so it is no evidence for a file.
filler: >
  add allow behavior behaviour bug bump change correct create current dependency doc document documentation enable ensure
  error example expect fail feature file fix get implement improve incorrect issue like make need new possible problem proposal
  provide question remove request set support test try typo update upgrade use work write wrong
  go js md py rb rs ts
  追加 修正 対応 変更 実装 作成 更新 機能 問題 改善 確認 削除 不具合 バグ エラー ファイル テスト ドキュメント
# Around a path, as spelled: what asks for a file to be made, what takes it to exist, what asks for
# a change to it, and what makes the sentence an aside or an opinion.
creating: >
  add adding create creating new introduce introducing write move moving rename extract split put generate implement define scaffold
  belongs 追加 作成 新規 新設 新し 作る 作って 移動 分割 実装
expecting: >
  see like from use uses using used include includes import imports defined declared read reads fix rework update change edit
  remove delete refactor missing found existing 参照 参考 修正 削除 既存
changing: add update fix change edit document mention describe explain note rewrite correct typo outdated wrong 更新 修正 追記 記載 直
asides: btw fyi aside incidentally unrelated by-the-way i-think i-feel i-wonder off-topic side-note imo imho personally opinion someday ちなみに 余談 個人的
docs: docs doc documentation readme changelog typo guide tutorial ドキュメント 文書 誤字 手順書
tests: flaky coverage テスト カバレッジ
samples: example demo benchmark script サンプル
config: >
  ci dockerfile docker makefile dependabot renovate eslint linter tsconfig pyproject workflow configure config configuration
  ワークフロー 設定
# These may mean configuration, if no code fits. They count only as they are spelled.
settings: setting settings default defaults yaml yml toml env 既定値 デフォルト
dependencies: bump upgrade dependency deps 依存 バージョン アップグレード
# What a title is about, also as spelled.
wording: translation translations translate translated untranslated i18n l10n locale locales wording typo spelling 翻訳 文言 誤字 多言語 ローカライズ
migrations: migration migrations マイグレーション
# A title with one of these asks for a change that a function's callers must follow.
signatures: rename signature deprecate 改名 リネーム シグネチャ 非推奨
# So does a title with a word of each of these. The second list counts as spelled.
parameters: parameter argument param 引数
altering: add remove drop change reorder swap require take 追加 削除 変更
# Headings over the author's environment, as spelled.
environment: environment version versions platform os system 環境 バージョン
# Names that look like files and are not.
products: node.js next.js nuxt.js vue.js react.js express.js three.js d3.js chart.js nest.js ember.js angular.js backbone.js
