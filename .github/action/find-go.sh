#!/usr/bin/env bash
# Says whether the job's Go can build reconcilelint. From 1.21 on it fetches a newer toolchain by itself.
set -euo pipefail

if ! command -v go > /dev/null; then
  echo "usable=false" >> "$GITHUB_OUTPUT"
elif [[ "$(cd / && GOTOOLCHAIN=local go version)" =~ go1\.([0-9]+) && "${BASH_REMATCH[1]}" -ge 21 ]]; then
  echo "usable=true" >> "$GITHUB_OUTPUT"
else
  printf 'usable=false\nfolder=%s\n' "$(dirname "$(command -v go)")" >> "$GITHUB_OUTPUT"
fi
