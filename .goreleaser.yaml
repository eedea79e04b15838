version: 2
project_name: reconcilelint

builds:
  - main: ./cmd/reconcilelint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X {{ .ModulePath }}/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, CHANGELOG.md, docs/*]

checksum:
  name_template: checksums.txt

# CHANGELOG.md says what an upgrade needs, which a list of commits does not.
changelog:
  disable: true
