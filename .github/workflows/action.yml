name: action
on: [push, pull_request]
permissions:
  contents: read
jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: ./
        with:
          working-directory: testdata
          packages: ./example
          args: -fail-on=never
