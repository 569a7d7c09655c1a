#!/usr/bin/env bash
# Adds the new releases to snapshots/history, and writes their release notes.
set -euo pipefail

releases() { basename -s .tsv snapshots/history/*.tsv | sort -V; }
newest() { releases | tail -n 1; }

# This includes releases that an earlier proposal added.
left_to_review() {
  moddrift diff "$(releases | sed -n 1p)" "$(newest)" --format json --fail-on never |
    jq -r '.unreviewed[] | "- [ ] \(.): `go run ./cmd/review \(.)`, then write `snapshots/advisories/\(.).yaml`"'
}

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

left=$(left_to_review)
printf '# Left to review\n\n%s\n\ndocs/writing-advisories.md says how to review a release.\n\n' "${left:-Nothing.}" >"$RUNNER_TEMP/notes.md"

# A pull request's body holds 65,536 characters. The worst changes come first.
moddrift diff "$before" "$after" --format markdown --fail-on never |
  awk -v rest="\nCut short. For the rest: \`moddrift diff $before $after --all\`" '
    (size += length($0) + 1) <= 55000 { print }
    END { if (size > 55000) print rest }' >>"$RUNNER_TEMP/notes.md"
echo "title=Add the history up to Claude Code $after" >>"$GITHUB_OUTPUT"
