paths:
  .github/workflows/plan.yml:
    ignore:
      # actionlint looks for it in the checkout, but it is a path in the image.
      - file "/baton" does not exist .* "post-entrypoint" key
  "**/*.yml":
    ignore:
      # GitHub has this key, but actionlint 1.7.12 does not know it.
      - unexpected key "queue" for "concurrency" section
