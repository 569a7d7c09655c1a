# Save as .github/workflows/moddrift.yml. In place of OWNER/moddrift@REF, name
# your copy of moddrift on GitHub, and a commit or a tag of it.
name: moddrift

on:
  pull_request:
  # Claude Code moves while your code stands still.
  schedule:
    - cron: "23 6 * * *"
  workflow_dispatch:

permissions:
  contents: read
  issues: write

# Two runs at once could each open an issue.
concurrency: moddrift-${{ github.ref }}

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: OWNER/moddrift@REF
        with:
          issue: ${{ github.event_name != 'pull_request' }}
