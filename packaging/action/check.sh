#!/usr/bin/env bash
# Checks $SUITE, and adds the result to the job's summary. An error that leaves no result goes there in its place.
set -uo pipefail
errors=$(mktemp)
"${COMMAND:-$RUNNER_TEMP/sandtable/bin/sandtable}" check --markdown "$GITHUB_STEP_SUMMARY" ${JUNIT:+"--junit=$JUNIT"} \
  -- "$SUITE" 2>"$errors"
status=$?
cat "$errors" >&2
if [ $status -gt 1 ]; then
  printf '\n### sandtable could not check the suite\n\n%s\n' "$(sed 's/^/    /' "$errors")" >>"$GITHUB_STEP_SUMMARY"
fi
exit $status
