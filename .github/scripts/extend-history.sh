#!/usr/bin/env bash
# Adds the new releases to snapshots/history, and writes their release notes.
set -euo pipefail

newest() { basename -s .tsv snapshots/history/*.tsv | sort -V | tail -n 1; }

before=$(newest)
moddrift sync --out snapshots/history
after=$(newest)

# The job that measures load rules leaves this, unless it failed.
measured=$RUNNER_TEMP/measured/spans.tsv
if [[ -f $measured ]]; then cp "$measured" snapshots/loadrules/spans.tsv; fi

if [[ $after == "$before" ]]; then
  if git diff --quiet snapshots/loadrules; then exit 0; fi
  echo "The load rules of releases that were in the history already." >"$RUNNER_TEMP/notes.md"
  echo "title=Measure the load rules up to Claude Code $after" >>"$GITHUB_OUTPUT"
  exit 0
fi

# A pull request's body holds 65,536 characters. The worst changes come first.
moddrift diff "$before" "$after" --format markdown --fail-on never |
  awk -v rest="\nCut short. For the rest: \`moddrift diff $before $after --all\`" '
    (size += length($0) + 1) <= 60000 { print }
    END { if (size > 60000) print rest }' >"$RUNNER_TEMP/notes.md"
echo "title=Add the history up to Claude Code $after" >>"$GITHUB_OUTPUT"
