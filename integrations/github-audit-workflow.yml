# Save as .github/workflows/audit.yml in a marketplace. In place of OWNER/moddrift@REF,
# name your copy of moddrift on GitHub, and a commit of it.
name: audit

# This event runs the workflow of your default branch, so a pull request cannot change the audit.
on: pull_request_target

permissions: {}

concurrency:
  group: audit-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  # It has a stranger's files, and no token that writes. Add no step that runs, builds or installs them.
  audit:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      comment: ${{ steps.moddrift.outputs.comment }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
          allow-unsafe-pr-checkout: true # the files are only read
      - id: moddrift
        uses: OWNER/moddrift@REF
        with:
          audit-against: ${{ github.event.pull_request.base.sha }}

  # It has a token that writes, and none of those files.
  comment:
    needs: audit
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: OWNER/moddrift/integrations/comment@REF
        with:
          comment: ${{ needs.audit.outputs.comment }}
