# "golangci-lint custom", run in a clone of this repository, builds ./custom-gcl.
# To keep this file in your own repository, point path at the clone.
version: v2.15.0
plugins:
  - module: github.com/reconcilelint/reconcilelint
    import: github.com/reconcilelint/reconcilelint/plugin
    path: .
