#!/usr/bin/env bash
# Gives the step's output `hash`, which changes whenever the action's sandtable does.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"
hash=$(find Cargo.lock Cargo.toml build.rs crates policies scenarios src -type f | LC_ALL=C sort |
  xargs git hash-object --no-filters | git hash-object --stdin)
# A build may need the system libraries of the image that made it.
echo "hash=${ImageOS:-}$hash" >>"$GITHUB_OUTPUT"
