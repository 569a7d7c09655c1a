#!/bin/sh
# Claude Code runs this after each edit, with the edit's JSON on standard input.
command -v moddrift >/dev/null 2>&1 && exec moddrift hook

# The rest is for a machine without moddrift: it says so once, at the first edit of a mod.
data=${CLAUDE_PLUGIN_DATA:-${TMPDIR:-/tmp}}
said=$data/said-moddrift-is-missing
[ -e "$said" ] && exit 0
folder=$(sed -n 's/.*"file_path": *"\([^"]*\)".*/\1/p' | sed -n '1{s|\\\\|/|g;p;}')
while [ "$folder" != "${folder%/*}" ]; do
  folder=${folder%/*}
  if grep -qs '"modules"' "$folder/hooks/hooks.json"; then
    mkdir -p "$data" 2>/dev/null && mkdir "$said" 2>/dev/null || exit 0
    message='moddrift is not installed, or not on PATH, so edits to mods are not checked. To install it, run this in a clone of its repository: go install ./cmd/moddrift'
    printf '{"systemMessage": "%s", "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "%s"}}\n' "$message" "$message"
    exit 0
  fi
done
