name: reconcilelint
description: Find the bugs that Kubernetes reconcilers keep having. Needs Go, as from actions/setup-go.
inputs:
  working-directory:
    description: The folder of the module to lint.
    default: "."
  packages:
    description: Package patterns, separated by spaces.
    default: "./..."
  baseline:
    description: A baseline file, relative to working-directory. Only findings that it does not list are reported.
    default: ""
  args:
    description: More flags, separated by spaces.
    default: ""
runs:
  using: composite
  steps:
    - name: Build reconcilelint
      shell: bash
      env:
        GOTOOLCHAIN: auto
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/reconcilelint-bin/" ./cmd/reconcilelint
    - name: Run reconcilelint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        PACKAGES: ${{ inputs.packages }}
        BASELINE: ${{ inputs.baseline }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -a words <<< "${ARGS//$'\n'/ } ${PACKAGES//$'\n'/ }"
        "$RUNNER_TEMP/reconcilelint-bin/reconcilelint" -format=github -baseline="$BASELINE" "${words[@]}"
