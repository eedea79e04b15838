name: reconcilelint
description: Find the bugs that Kubernetes reconcilers keep having.
inputs:
  working-directory:
    description: The folder of the module to lint.
    default: "."
  packages:
    description: Package patterns, separated by spaces.
    default: "./..."
  baseline:
    description: A baseline file, relative to working-directory, in place of the one that the configuration names.
    default: ""
  new-from:
    description: A git revision. Only the findings that have been introduced since the branch left it are reported.
    default: ""
  args:
    description: More flags, separated by spaces.
    default: ""
runs:
  using: composite
  steps:
    - id: go
      name: Look for Go
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/find-go.sh"
    - if: steps.go.outputs.usable != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Run reconcilelint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        PACKAGES: ${{ inputs.packages }}
        BASELINE: ${{ inputs.baseline }}
        NEW_FROM: ${{ inputs.new-from }}
        ARGS: ${{ inputs.args }}
        EARLIER_GO: ${{ steps.go.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/lint.sh"
