#!/usr/bin/env bash
# Builds reconcilelint and runs it in the current folder.
set -euo pipefail

# The job's later steps get their own Go back, whatever happens here.
if [[ -n "$EARLIER_GO" ]]; then
  echo "$EARLIER_GO" >> "$GITHUB_PATH"
fi

# The linter must be built with a Go that is as new as its own go.mod and as the user's.
export GOTOOLCHAIN=auto
needed="$(go -C "$GITHUB_ACTION_PATH" env GOVERSION)"
newest="$(printf '%s\n' "${needed%% *}" "$(go env GOVERSION | cut -d' ' -f1)" | sort -V | tail -n 1)"
GOTOOLCHAIN="$newest" GOWORK=off GOFLAGS=-buildvcs=false GOOS='' GOARCH='' \
  go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/reconcilelint-bin/" ./cmd/reconcilelint

read -r -a words <<< "${ARGS//$'\n'/ } ${PACKAGES//$'\n'/ }"
"$RUNNER_TEMP/reconcilelint-bin/reconcilelint" -format=github ${BASELINE:+"-baseline=$BASELINE"} -new-from="$NEW_FROM" "${words[@]}"
