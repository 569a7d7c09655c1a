#!/usr/bin/env bash
# Runs the check, and verify if asked, and leaves the exit status for a later step to act on.
set -euo pipefail
# shellcheck source=integrations/action/common.sh
source "$GITHUB_ACTION_PATH/integrations/action/common.sh"

home=$RUNNER_TEMP/moddrift
report=$home/report.md
annotations=$home/annotations.txt
export MODDRIFT_CACHE=$home/cache
arguments=(check --format=github "--report=markdown=$report" "--report=github=$annotations")

add --to= "$INPUT_TO"
add --from= "$INPUT_FROM"
add --exclude= "$INPUT_EXCLUDE"
add --fail-on= "$INPUT_FAIL_ON"
add --report=sarif= "$INPUT_SARIF_FILE"
arguments+=(--)
add "" "$INPUT_PATHS"

rm -f "$report" "$annotations" # an earlier use of the action in this job may have left them
status=0
"$home/bin/moddrift" "${arguments[@]}" || status=$?

verify() {
  local page=$home/verify.md verdict=0
  arguments=(verify --format=markdown "$@")
  add --to= "$INPUT_TO"
  add --exclude= "$INPUT_EXCLUDE"
  arguments+=(--)
  add "" "${INPUT_VERIFY_PATHS:-$INPUT_PATHS}"
  # Executables are too large for GitHub's cache, so they stay out of the folder that it saves.
  MODDRIFT_CACHE=$home/verify-cache "$home/bin/moddrift" "${arguments[@]}" >"$page" || verdict=$?
  if [[ ! -s $page ]]; then echo "moddrift verify could not start; the log says why." >"$page"; fi
  cat "$page"
  append "$page" "$GITHUB_STEP_SUMMARY" 1000000
  if [[ -f $report ]]; then append "$page" "$report" 65000; fi # it must fit in an issue
  if [[ $verdict == 1 && $INPUT_FAIL_ON =~ [Nn][Ee][Vv][Ee][Rr] ]]; then verdict=0; fi
  if ((verdict > status)); then status=$verdict; fi
}

case $(tr '[:upper:]' '[:lower:]' <<<"$INPUT_VERIFY") in
  false | "") ;;
  true) verify ;;
  bisect) verify --bisect ;;
  *)
    echo "::error::The input verify must be true, false or bisect."
    status=2
    ;;
esac

{
  echo "status=$status"
  if [[ -f $report ]]; then echo "report=$report"; fi
  # A colon in a file's name is escaped, so no name or message can pass for the title.
  if grep -qs '^::warning [^:]*,title=moddrift behaviour-changed::' "$annotations"; then echo "behaviour-changed=true"; else echo "behaviour-changed=false"; fi
  # A cache entry cannot be changed, so its key names the releases in it.
  if [[ -d $MODDRIFT_CACHE/declarations ]]; then
    echo "releases-key=moddrift-releases-$(cd "$MODDRIFT_CACHE/declarations" && echo * | git hash-object --stdin)"
  fi
} >>"$GITHUB_OUTPUT"
echo "$home/bin" >>"$GITHUB_PATH"
