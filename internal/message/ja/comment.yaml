heading: 計画
