# Proposes each new release of Claude Code for the history that moddrift ships.
# The repository's settings must let GitHub Actions create pull requests.
name: history

on:
  schedule:
    - cron: "41 4 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: history

jobs:
  sync:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go install ./cmd/moddrift
      - id: extend
        run: .github/scripts/extend-history.sh
      # A pull request that this token opens starts no workflow, so the tests run here.
      - if: steps.extend.outputs.title != ''
        run: go test ./...
      - if: steps.extend.outputs.title != ''
        run: .github/scripts/propose-history.sh
        env:
          GH_TOKEN: ${{ github.token }}
          TITLE: ${{ steps.extend.outputs.title }}
