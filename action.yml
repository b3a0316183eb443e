name: Plumbline
description: Say what a pull request does to your EKS, GKE, kOps and Gardener clusters, in annotations and the job summary.
inputs:
  command:
    description: check, or upgrade.
    default: check
  paths:
    description: The files and folders to check, one on each line.
    default: .
  arguments:
    description: More arguments of the command, one on each line, such as --kops-version=1.33.0.
    default: ""
  base:
    description: What check compares with. auto is the base of a pull request or a merge group, and nothing on other events; none is nothing; anything else is a Git revision.
    default: auto
  summary:
    description: Whether check adds its report to the job summary. The report is in $RUNNER_TEMP/plumbline.md either way.
    default: "true"
  format:
    description: The output format; for check github (the default), text, json, sarif, junit, gitlab or markdown; for upgrade text (the default), json or markdown.
    default: ""
  output:
    description: A file for the output, in place of the job's log.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    - name: Download Plumbline
      id: release
      shell: bash
      env:
        PLUMBLINE_ACTION_SERVER: ${{ github.server_url }}
        PLUMBLINE_ACTION_REPOSITORY: ${{ github.action_repository }}
        PLUMBLINE_ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/tools/action/download.sh"
    # The binary is cached, not Go's folders, so that a hit needs no Go. It is saved before the check, which may fail.
    - id: cache
      if: steps.release.outputs.downloaded != 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/plumbline-action
        key: ${{ steps.release.outputs.cache-key }}
    - if: steps.release.outputs.downloaded != 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build Plumbline
      id: build
      if: steps.release.outputs.downloaded != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/plumbline-action/" ./cmd/plumbline
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/plumbline-action
        key: ${{ steps.release.outputs.cache-key }}
    - name: Run Plumbline
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PLUMBLINE_ACTION_COMMAND: ${{ inputs.command }}
        PLUMBLINE_ACTION_PATHS: ${{ inputs.paths }}
        PLUMBLINE_ACTION_ARGUMENTS: ${{ inputs.arguments }}
        PLUMBLINE_ACTION_BASE: ${{ inputs.base }}
        PLUMBLINE_ACTION_SUMMARY: ${{ inputs.summary }}
        PLUMBLINE_ACTION_FORMAT: ${{ inputs.format }}
        PLUMBLINE_ACTION_OUTPUT: ${{ inputs.output }}
        PLUMBLINE_ACTION_PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        PLUMBLINE_ACTION_MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
      run: bash "$GITHUB_ACTION_PATH/tools/action/run.sh"
