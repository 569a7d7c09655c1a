name: moddrift comment
description: Keep one comment with moddrift's audit on a pull request. It reads none of the pull request's files.

inputs:
  comment:
    description: The output of that name from the job that ran the audit.
    required: true

runs:
  using: composite
  steps:
    - name: Keep the comment up to date
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/comment.sh"
      env:
        GH_TOKEN: ${{ github.token }}
        COMMENT: ${{ inputs.comment }}
        NUMBER: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
