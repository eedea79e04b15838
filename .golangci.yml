version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - misspell
    - unconvert
    - usestdlibvars
  exclusions:
    rules:
      # The cases spell out embedded fields and branches on purpose, as operators do.
      - path: ^testdata/
        text: QF1008|S1008
      # They also use what older operators do.
      - path: ^testdata/
        text: 'SA1019: .*(Result\)\.Requeue|PollImmediateUntil) is deprecated'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
