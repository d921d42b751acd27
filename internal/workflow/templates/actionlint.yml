paths:
  .github/workflows/baton*.yml:
    ignore:
      # GitHub has this key, but actionlint 1.7.12 does not know it.
      - unexpected key "queue" for "concurrency" section
