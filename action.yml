name: Plumbline
description: Check kOps manifests, Terraform source and plans, and Gardener Machines, and annotate the pull request.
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
  format:
    description: The output format; for check github (the default), text, json, sarif or junit; for upgrade text (the default), json or markdown.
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
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build and run Plumbline
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The inputs go through the environment, so that no shell reads them as code.
      env:
        PLUMBLINE_ACTION_COMMAND: ${{ inputs.command }}
        PLUMBLINE_ACTION_PATHS: ${{ inputs.paths }}
        PLUMBLINE_ACTION_ARGUMENTS: ${{ inputs.arguments }}
        PLUMBLINE_ACTION_FORMAT: ${{ inputs.format }}
        PLUMBLINE_ACTION_OUTPUT: ${{ inputs.output }}
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/plumbline" ./cmd/plumbline
        command=${PLUMBLINE_ACTION_COMMAND:-check}
        if [ "$command" = check ]; then format=github; else format=text; fi
        words=("$command" "--format=${PLUMBLINE_ACTION_FORMAT:-$format}")
        while read -r word; do
          if [ -n "$word" ]; then words+=("$word"); fi
        done <<< "$PLUMBLINE_ACTION_ARGUMENTS"$'\n--\n'"$PLUMBLINE_ACTION_PATHS"
        if [ -n "$PLUMBLINE_ACTION_OUTPUT" ]; then exec > "$PLUMBLINE_ACTION_OUTPUT"; fi
        "$RUNNER_TEMP/plumbline" "${words[@]}"
