#!/usr/bin/env bash
# Keeps one pull request open with all that the history and the spans have gained.
set -euo pipefail

branch=new-history # this workflow's own, which each run replaces
git switch --quiet --force-create "$branch"
git add snapshots/history snapshots/loadrules/spans.tsv
git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' commit --quiet --message "$TITLE"
git push --quiet --force origin "$branch"

# A fork can have a branch of the same name.
number=$(gh pr list --state open --head "$branch" --json number,isCrossRepository --jq 'map(select(.isCrossRepository | not))[0].number // empty')
if [[ $number ]]; then
  gh pr edit "$number" --title "$TITLE" --body-file "$RUNNER_TEMP/notes.md"
else
  gh pr create --head "$branch" --title "$TITLE" --body-file "$RUNNER_TEMP/notes.md"
fi
