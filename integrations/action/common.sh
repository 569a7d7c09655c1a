#!/usr/bin/env bash
# What check.sh and audit.sh share.

# add PREFIX LINES adds an argument for each line that is not blank.
add() {
  local line
  while read -r line; do
    if [[ $line ]]; then arguments+=("$1$line"); fi
  done <<<"${2//$'\r'/}"
}

# append PAGE FILE LIMIT adds as many of the page's lines as keep the file under LIMIT bytes.
append() {
  echo >>"$2"
  local room=$(($3 - $(wc -c <"$2")))
  LC_ALL=C awk -v room="$room" '(room -= length + 1) < 0 { print "\nThe log has the rest."; exit } 1' "$1" >>"$2"
}
