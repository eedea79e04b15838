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

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
