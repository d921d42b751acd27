paths:
  .github/workflows/plan.yml:
    ignore:
      # actionlint looks for it in the checkout, but it is a path in the image.
      - file "/baton" does not exist .* "post-entrypoint" key
