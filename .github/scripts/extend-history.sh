#!/usr/bin/env bash
# Adds the new releases to snapshots/history, and writes their release notes.
set -euo pipefail

newest() { basename -s .tsv snapshots/history/*.tsv | sort -V | tail -n 1; }

before=$(newest)
moddrift sync --out snapshots/history
after=$(newest)
if [[ $after == "$before" ]]; then exit 0; fi

# A pull request's body holds 65,536 characters. The worst changes come first.
moddrift diff "$before" "$after" --format markdown --fail-on never |
  awk -v rest="\nCut short. For the rest: \`moddrift diff $before $after --all\`" '
    (size += length($0) + 1) <= 60000 { print }
    END { if (size > 60000) print rest }' >"$RUNNER_TEMP/notes.md"
echo "title=Add the history up to Claude Code $after" >>"$GITHUB_OUTPUT"
