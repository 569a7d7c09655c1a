#!/usr/bin/env bash
# Keeps one issue open, with the newest report, for as long as the check fails or warns
# that behaviour has changed. Such a warning fails no job, so nobody would see it otherwise.
set -euo pipefail

# A check that could not start says nothing of the mod. The job still fails.
if [[ ! $REPORT ]]; then exit 0; fi

# Anyone can write the marker, and a maintainer can use the label: ours has both.
label=moddrift
marker='<!-- moddrift -->'
export GH_REPO=${GITHUB_SERVER_URL#*://}/$GITHUB_REPOSITORY
run=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID
number=$(gh issue list --state open --label "$label" --json number,body --jq "map(select(.body | startswith(\"$marker\")))[0].number // empty")

if [[ $STATUS == 0 && $BEHAVIOUR_CHANGED != true ]]; then
  if [[ $number ]]; then gh issue close "$number" --comment "The check passes again: $run"; fi
  exit 0
fi

case $STATUS in
  0) title="Claude Code behaves differently in a way that touches this repository" ;;
  1) title="Claude Code's mod API has moved under this repository" ;;
  *) title="moddrift could not check all of this repository" ;;
esac
body=$RUNNER_TEMP/moddrift/issue.md
{
  echo "$marker"
  cat "$REPORT"
  printf '\nFrom [this run](%s). Each run rewrites this issue, and the first that passes with no warning about behaviour closes it.\n' "$run"
} >"$body"

if [[ $number ]]; then
  gh issue edit "$number" --title "$title" --body-file "$body"
else
  gh label create "$label" --description "Kept up to date by moddrift" || true # it fails where the label exists
  gh issue create --label "$label" --title "$title" --body-file "$body"
fi
