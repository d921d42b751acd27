overview: 概要
design: 設計
plan: 計画
test: テスト
notes: 備考
constraints: 制約
questions: 未解決の点
related: 関連する仕様
