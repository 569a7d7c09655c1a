#!/usr/bin/env bash
# Audits what a pull request adds, and leaves the exit status for a later step to act on.
# The files may be a stranger's, so they are only read: no npm, no build and no mod is run.
set -euo pipefail
# shellcheck source=integrations/action/common.sh
source "$GITHUB_ACTION_PATH/integrations/action/common.sh"

if [[ ! "$INPUT_VERIFY $INPUT_ISSUE" =~ ^([Ff][Aa][Ll][Ss][Ee])?\ ([Ff][Aa][Ll][Ss][Ee])?$ ]]; then
  echo "::error::The input audit-against goes with neither verify, which runs the mods, nor issue, which needs a token that writes."
  exit 2
fi

home=$RUNNER_TEMP/moddrift
page=$home/audit.md
report=$home/report.md

# From where the branch left its base, so that what the base has dropped since does not count as added.
base=$(git merge-base --end-of-options "$INPUT_AUDIT_AGAINST" HEAD 2>/dev/null) || base=$INPUT_AUDIT_AGAINST
arguments=(audit --offline --format=markdown "--against=$base")
add --fail-on= "${INPUT_FAIL_ON/[Ee][Rr][Rr][Oo][Rr]/critical}"
add --exclude= "$INPUT_EXCLUDE"
arguments+=(--)
add "" "$INPUT_PATHS"

status=0
"$home/bin/moddrift" "${arguments[@]}" >"$page" || status=$?
# The comment on an earlier commit must not stand for this one.
if [[ ! -s $page ]]; then echo "moddrift audit could not start, so nothing was audited. The log says why." >"$page"; fi
cat "$page"
append "$page" "$GITHUB_STEP_SUMMARY" 1000000
rm -f "$report" # an earlier use of the action in this job may have left it
append "$page" "$report" 60000 # it must fit in a comment

{
  echo "status=$status"
  echo "report=$report"
  # In base64, no line of the report can pass for another output, or for a command in a later job's log.
  echo "comment=$(base64 <"$report" | tr -d '\n')"
} >>"$GITHUB_OUTPUT"
echo "$home/bin" >>"$GITHUB_PATH"
