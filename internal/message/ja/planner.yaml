approach_one: "{0} モードの 1 ステップで対応します: {1}"
approach_many: "次の手順で進めます:"
approach_none: 残っている作業はありません。
