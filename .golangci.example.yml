# For a golangci-lint built with .custom-gcl.yml. Add its keys to those of your .golangci.yml.
version: "2"

linters:
  enable:
    - reconcilelint
  settings:
    custom:
      reconcilelint:
        type: module
        description: Finds the bugs that Kubernetes reconcilers keep having.
        # With no settings here, the plugin reads .reconcilelint.yaml, as the other
        # hosts do. Settings take the same keys, and are used in place of that file.
        # settings:
        #   conflicts: requeue
        #   disable: [staleretry/cached]

issues:
  # By default golangci-lint hides, and does not fix, findings past these limits.
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
