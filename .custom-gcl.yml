# "golangci-lint custom", run in a clone of this repository, builds ./custom-gcl.
# docs/recipes.md has the entry for a file of your own.
version: v2.15.0
plugins:
  - module: github.com/reconcilelint/reconcilelint
    import: github.com/reconcilelint/reconcilelint/plugin
    path: .
