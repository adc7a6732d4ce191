#!/usr/bin/env bash
# Submits a run or a comparison to Slurm as an array of shards, and a merge that waits for them.
# It prints the two job ids. Submitting the same line again goes on from what is in DIR.
#
#   cluster/submit.sh SHARDS DIR run|compare SCENARIO -n N [OPTION...]
#
# SANDTABLE is the program, if it is not on the path. sbatch takes its own SBATCH_PARTITION,
# SBATCH_ACCOUNT and SBATCH_TIMELIMIT from the environment, and CPUS is the cores for each shard.
set -euo pipefail

if [[ $# -lt 4 || ! $1 =~ ^[1-9][0-9]*$ || ! $3 =~ ^(run|compare)$ ]]; then
  echo "usage: $0 SHARDS DIR run|compare SCENARIO -n N [OPTION...]" >&2
  exit 2
fi
shards=$1 dir=$2
shift 2
here=$(dirname "$0")
sandtable=$(command -v "${SANDTABLE:-sandtable}") || {
  echo "cannot find ${SANDTABLE:-sandtable}; put it on the path, or set SANDTABLE" >&2
  exit 2
}

mkdir -p "$dir/logs"
# The first shard fits the players there, and the others wait for it.
export SANDTABLE_CACHE=${SANDTABLE_CACHE:-$dir/cache}
logs=${dir//%/%%}/logs
array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" --output="$logs/shard-%a.log" \
  "$here/shard.sbatch" "$sandtable" "$shards" "$dir" "$@")
# Where there are several clusters, the id is followed by the cluster's name.
array=${array%%;*}
merge=$(sbatch --parsable --dependency="afterok:$array" --output="$logs/merge.log" \
  "$here/merge.sbatch" "$sandtable" "$shards" "$dir")
echo "$array ${merge%%;*}"
