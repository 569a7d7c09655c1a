#!/usr/bin/env bash
# Runs the check, and leaves its exit status for a later step to act on.
set -euo pipefail

home=$RUNNER_TEMP/moddrift
report=$home/report.md
export MODDRIFT_CACHE=$home/cache
arguments=(check --format=github "--report=markdown=$report")

# add PREFIX LINES adds an argument for each line that is not blank.
add() {
  local line
  while read -r line; do
    if [[ $line ]]; then arguments+=("$1$line"); fi
  done <<<"${2//$'\r'/}"
}
add --to= "$INPUT_TO"
add --from= "$INPUT_FROM"
add --exclude= "$INPUT_EXCLUDE"
add --fail-on= "$INPUT_FAIL_ON"
add --report=sarif= "$INPUT_SARIF_FILE"
arguments+=(--)
add "" "$INPUT_PATHS"

rm -f "$report" # an earlier use of the action in this job may have left one
status=0
"$home/bin/moddrift" "${arguments[@]}" || status=$?

{
  echo "status=$status"
  if [[ -f $report ]]; then echo "report=$report"; fi
  # A cache entry cannot be changed, so its key names the releases in it.
  if [[ -d $MODDRIFT_CACHE/declarations ]]; then
    echo "releases-key=moddrift-releases-$(cd "$MODDRIFT_CACHE/declarations" && echo * | git hash-object --stdin)"
  fi
} >>"$GITHUB_OUTPUT"
echo "$home/bin" >>"$GITHUB_PATH"
