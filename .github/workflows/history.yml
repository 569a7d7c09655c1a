# Proposes each new release of Claude Code for the history and the load rules that moddrift ships.
# The repository's settings must let GitHub Actions create pull requests.
name: history

on:
  schedule:
    - cron: "41 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: history

jobs:
  # This job runs the new builds, so it has no token that can write, and saves no cache.
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      # The sandbox cuts the network off with a user namespace, which Ubuntu refuses by default.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: go run ./cmd/moddrift sync --out snapshots/history
      - run: go run ./internal/testsupport/probes/measure
      - uses: actions/upload-artifact@v4
        with:
          name: spans
          path: snapshots/loadrules/spans.tsv

  sync:
    needs: measure
    # If measuring fails, the declarations are still worth having.
    if: ${{ !cancelled() }}
    permissions:
      contents: write
      pull-requests: write
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go install ./cmd/moddrift
      # Outside the checkout: of what that job made, only one file of data is taken.
      - if: needs.measure.result == 'success'
        uses: actions/download-artifact@v4
        with:
          name: spans
          path: ${{ runner.temp }}/measured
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
