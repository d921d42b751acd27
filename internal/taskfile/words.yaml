# The words of Markdown task files. They are in lower case, with a hyphen for a space.

# What a box's mark, or a table's status cell, says. Anything else is pending.
statuses:
  complete: x done completed complete finished implemented merged closed ✅ ✔ ✓ ☑ レ 完了 済 済み 対応済み 完成 已完成
  in-progress: ~ / > wip in-progress doing started ongoing partial review in-review 🔄 🚧 進行中 作業中 対応中 进行中
  blocked: "! blocked deferred on-hold ⛔ 🚫 ⏸ 保留"
  skipped: "- skip skipped cancelled canceled dropped obsolete wontfix n/a ⏭ 中止 スキップ"
  pending: todo to-do pending open planned not-started not-done ⬜ ⏳ ❌ 未着手 未完了 未対応

# The headers of a table of tasks.
columns:
  task: task tasks task-name task-title task-description work タスク タスク名 作業 任务
  text: title name description summary details what 内容 説明 概要 描述
  status: status state done progress ✓ ✅ 状態 ステータス 状況 進捗 状态
  depends: depends depends-on dependencies dependency deps after blocked-by requires needs prerequisites 依存 依存関係 依存先 前提 依赖
  parallel: p parallel 並列 并行

# What a cell holds if it has no value, and if it says yes.
none: none no n/a na nothing なし 無し 无
"yes": yes y p true ✓ ✅ 可

# The labels of the lines under a Kiro task that refer to its requirements.
requirements: requirements requirement validates 要件 要求 需求 验证 requisitos 요구사항

# The titles that Kiro gives a list, and those of other lists.
kiro_titles: implementation-plan 実装計画 实施计划 实现计划 구현-계획 plan-de-implementación plano-de-implementação
list_titles: tasks task-list implementation-tasks タスク タスク一覧 実装タスク 任务 任务清单 任务列表

# The labels of Kiro's tasks that run the tests and mend what fails.
checkpoints: checkpoint final-checkpoint チェックポイント 最終チェックポイント 检查点 最终检查点
