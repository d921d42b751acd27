name: CI
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: 17 5 * * 1 # vulnerabilities and Claude Code change while this code does not

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/baton-tools
          key: tools-${{ runner.arch }}-${{ hashFiles('.ci/tools') }}
      - run: .ci/run
        env:
          BATON_ENGINE: docker

  vulnerabilities:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          check-latest: true # as the Dockerfile and a release do
      - run: go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 ./...
