#!/usr/bin/env bash
#SBATCH --job-name=sandtable-shard
#SBATCH --requeue
#SBATCH --open-mode=append
# One task of the array that submit.sh makes. A requeued task goes on from its checkpoint.
set -euo pipefail
sandtable=$1 shards=$2 dir=$3
shift 3
exec "$sandtable" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --out "$dir/shard-$SLURM_ARRAY_TASK_ID" --resume
