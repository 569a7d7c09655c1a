name: moddrift
description: Find where Claude Code's mod API has moved under your mods and docs.

inputs:
  paths:
    description: What to check, one path a line.
    default: .
  to:
    description: The builds to check against, one a line. By default, the latest release and what each mod's engines range admits.
    default: ""
  from:
    description: The build that notices are counted from. By default, what each mod or doc says it was tested on.
    default: ""
  exclude:
    description: What to pass over, one pattern in .gitignore syntax a line.
    default: ""
  fail-on:
    description: The lowest severity that fails the step, which is error, warning, notice or never.
    default: error
  sarif-file:
    description: Where to also write the report as SARIF.
    default: ""
  verify:
    description: If true, also run the validator, a load test and each mod's own tests on real builds, which are those in to, or else the mod's minimum and the latest. If bisect, also find the release at which a failure begins. This runs the mods' code.
    default: "false"
  verify-paths:
    description: The mods to verify, one path a line. By default, those under paths, each of which must then hold a mod.
    default: ""
  audit-against:
    description: A git revision, such as a pull request's base, or a folder. If it is set, the action audits what the mods under paths can do that they could not there, in place of the check. It runs none of their code.
    default: ""
  issue:
    description: If true, keep one issue open while the check fails or warns that behaviour has changed, and close it after that. Needs the issues write permission.
    default: "false"
  token:
    description: The token that writes the issue.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status, which is 0 for clean, 1 for findings or a failure on a real build, and 2 for a check that could not be done in full.
    value: ${{ steps.check.outputs.status }}
  behaviour-changed:
    description: Whether there is a behaviour-changed warning, as true or false.
    value: ${{ steps.check.outputs.behaviour-changed }}
  report:
    description: The path of the report in Markdown, or empty if the check could not start.
    value: ${{ steps.check.outputs.report }}
  comment:
    description: With audit-against, the report in the form that the action in integrations/comment takes, to post it from another job.
    value: ${{ steps.check.outputs.comment }}

# Inputs reach the scripts through env alone, so that no text of theirs is run.
runs:
  using: composite
  steps:
    - id: source
      name: Identify this version of moddrift
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/action/identify.sh"

    - id: binary
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/moddrift/bin
        key: moddrift-binary-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - if: steps.binary.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false

    - if: steps.binary.outputs.cache-hit != 'true'
      name: Build moddrift
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -ldflags=-s -o "$RUNNER_TEMP/moddrift/bin/" ./cmd/moddrift

    # Saved here and not after the job, which saves nothing when the check fails.
    - if: steps.binary.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/moddrift/bin
        key: ${{ steps.binary.outputs.cache-primary-key }}

    - id: releases
      if: inputs.audit-against == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/moddrift/cache
        key: moddrift-releases-
        restore-keys: moddrift-releases-

    - id: check
      name: Check or audit
      shell: bash
      run: |
        if [[ $INPUT_AUDIT_AGAINST ]]; then script=audit.sh; else script=check.sh; fi
        bash "$GITHUB_ACTION_PATH/integrations/action/$script"
      env:
        INPUT_AUDIT_AGAINST: ${{ inputs.audit-against }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TO: ${{ inputs.to }}
        INPUT_FROM: ${{ inputs.from }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_VERIFY_PATHS: ${{ inputs.verify-paths }}

    - if: steps.check.outputs.releases-key != '' && steps.check.outputs.releases-key != steps.releases.outputs.cache-matched-key
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/moddrift/cache
        key: ${{ steps.check.outputs.releases-key }}

    - if: inputs.issue == 'true'
      name: Keep the issue up to date
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/action/issue.sh"
      env:
        GH_TOKEN: ${{ inputs.token }}
        STATUS: ${{ steps.check.outputs.status }}
        BEHAVIOUR_CHANGED: ${{ steps.check.outputs.behaviour-changed }}
        REPORT: ${{ steps.check.outputs.report }}

    - name: Pass or fail
      shell: bash
      run: exit "$STATUS"
      env:
        STATUS: ${{ steps.check.outputs.status }}
