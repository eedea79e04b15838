version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - misspell
    - unconvert
    - usestdlibvars

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
