#!/usr/bin/env bash
# Writes the licences and notices of all that is linked into moddrift, on any system, to FILE.
set -euo pipefail
shopt -s nullglob nocaseglob
out=${1:?usage: scripts/licences.sh FILE}

# show NAME FOLDER prints the licences in one folder, and fails if it has none.
show() {
  local file status=1
  for file in "$2"/{licen[sc]e,copying,notice,patents}*; do
    if [[ -f $file && $file != *.go ]]; then
      printf '\n======== %s: %s\n\n' "$1" "${file##*/}"
      cat "$file"
      status=0
    fi
  done
  return $status
}

# Each line is a module, its folder and a package's folder. Those that are replaced are our own.
packages() {
  local system
  for system in linux darwin windows; do
    GOOS=$system CGO_ENABLED=0 go list -deps \
      -f '{{with .Module}}{{if not (or .Main .Replace)}}{{.Path}}@{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/moddrift
  done
}

# A module may hold code under other licences, in the folders between a package and its root.
folders() {
  local module root folder
  while IFS='|' read -r module root folder; do
    echo "$module|$root|root"
    while ((${#folder} > ${#root})); do
      echo "$module${folder#"$root"}|$folder|"
      folder=${folder%/*}
    done
  done
}

trap 'rm -f "$out.partial"' EXIT
{
  echo "moddrift is built with the software below, each under its own terms."
  show "Go $(go env GOVERSION)" "$(go env GOROOT)"
  packages | folders | LC_ALL=C sort -u | while IFS='|' read -r name folder is_root; do
    if ! show "$name" "$folder" && [[ $is_root ]]; then
      echo "$name has no licence file" >&2
      exit 1
    fi
  done
} >"$out.partial"
mv "$out.partial" "$out"
