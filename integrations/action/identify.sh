#!/usr/bin/env bash
# Hashes the action's checkout, which names the cached binary. A branch or a tag
# can move, and hashFiles sees nothing outside the workspace.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

hash=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 git hash-object --no-filters | git hash-object --stdin)
echo "hash=$hash" >>"$GITHUB_OUTPUT"
