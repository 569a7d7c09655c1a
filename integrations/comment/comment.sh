#!/usr/bin/env bash
# Posts the audit on the pull request, or rewrites the comment that an earlier run posted.
set -euo pipefail
: "${NUMBER:?this action needs a pull_request or pull_request_target event}"

marker='<!-- moddrift audit -->'
body=$RUNNER_TEMP/moddrift-comment.md
{
  echo "$marker"
  base64 --decode <<<"${COMMENT:-$(base64 <<<"The audit did not finish, so nothing is known of this commit.")}"
  printf '\nFor commit %s, from [this run](%s).\n' "$COMMIT" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
} >"$body"

# Anyone can write the marker, so ours is the one that the workflow's own account wrote.
issues=repos/$GITHUB_REPOSITORY/issues
export GH_HOST=${GITHUB_SERVER_URL#*://}
ours=$(gh api "$issues/$NUMBER/comments" --paginate --jq ".[] | select(.user.login == \"github-actions[bot]\" and (.body | startswith(\"$marker\"))) | .id")
if [[ $ours ]]; then
  gh api "$issues/comments/${ours%%$'\n'*}" --method PATCH --field "body=@$body" --silent
else
  gh api "$issues/$NUMBER/comments" --method POST --field "body=@$body" --silent
fi
