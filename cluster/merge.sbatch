#!/usr/bin/env bash
#SBATCH --job-name=sandtable-merge
#SBATCH --kill-on-invalid-dep=yes
# The merge that submit.sh makes. It is cancelled if a shard fails, and keeps a result that is there already.
set -euo pipefail
sandtable=$1 shards=$2 dir=$3
folders=()
for number in $(seq "$shards"); do folders+=("$dir/shard-$number"); done
exec "$sandtable" merge "${folders[@]}" --out "$dir/merged" --resume
