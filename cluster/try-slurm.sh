#!/usr/bin/env bash
# Tries submit.sh on a real Slurm of one node, which it starts on loopback in a scratch folder and stops again.
# One task is requeued after a checkpoint, and the merge must equal a run on one machine.
#
#   sudo apt-get install slurmctld slurmd slurm-client munge iproute2
#   cargo build --release
#   sudo cluster/try-slurm.sh [SANDTABLE]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
SANDTABLE=$(realpath "${1:-$here/../target/release/sandtable}")
PATH=$PATH:/usr/sbin
fail() {
  echo "FAILED: $*" >&2
  exit 1
}
[ "$(id -u)" = 0 ] || fail "slurmd needs root"
for program in "$SANDTABLE" slurmctld slurmd sbatch munged mungekey ss; do
  command -v "$program" >/dev/null || fail "$program is missing; see the head of this script"
done

dir=$(mktemp -d)
# munged wants its socket's folder open to all, and Slurm's variables must be those of this cluster alone.
chmod 755 "$dir"
unset "${!SLURM_@}" "${!SBATCH_@}"
export SANDTABLE SLURM_CONF=$dir/slurm.conf
daemons=()
finish() {
  local status=$?
  [ $status = 0 ] || tail -n 15 "$dir"/*.log "$dir"/run/logs/*.log >&2 || true
  if [ ${#daemons[@]} -gt 0 ]; then
    [ $status = 0 ] || { timeout 5 scancel --user=root && sleep 2; } || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
  fi
  rm -rf "$dir"
}
trap finish EXIT

# await WHAT COMMAND...: for up to five minutes.
await() {
  local what=$1 end=$((SECONDS + 300))
  shift
  until "$@"; do
    [ $SECONDS -lt $end ] || fail "gave up waiting for $what"
    sleep 0.2
  done
}

port=${PORT:-26817}
[ -z "$(ss -Hltn "( sport = :$port or sport = :$((port + 1)) )")" ] || fail "port $port or the next is taken; set PORT"
mkdir "$dir/state" "$dir/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=localhost
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SlurmUser=root
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$dir/munge.sock,cred_expire=10
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
MailProg=/bin/true
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
CONF
mungekey --create --keyfile "$dir/munge.key"
munged --foreground --socket "$dir/munge.sock" --key-file "$dir/munge.key" --pid-file "$dir/munged.pid" \
  --seed-file "$dir/munge.seed" >"$dir/munged.log" 2>&1 &
daemons+=($!)
await munged test -S "$dir/munge.sock"
slurmctld -D >"$dir/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N localhost >"$dir/slurmd.log" 2>&1 &
daemons+=($!)
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
await "the node" is_idle
sockets=$(ss -Hltn "( sport = :$port or sport = :$((port + 1)) )" | awk '{ print $4 }')
! grep -qvE '^(127\.|\[::1\])' <<<"$sockets" || fail "Slurm listens beyond loopback: $sockets"
echo "$(sinfo --version) listens on ${sockets//$'\n'/ and }"

# Enough for each of the three shards to last about eight seconds.
cd "$dir"
batch=(run raging-storm/fighting-micks --seed 7)
key() { sed -n "s/^  \"$1\": \"\{0,1\}\([0-9a-f]*\).*/\1/p" "$2/summary.json"; }
"$SANDTABLE" "${batch[@]}" --max-time 1s --threads 1 --out pace >/dev/null
batch+=(-n $((24 * $(key playouts pace))))

jobs=$("$here/submit.sh" 3 run "${batch[@]}")
read -r array merge <<<"$jobs"
has_parts() { compgen -G "run/shard-2/sandtable-checkpoint/playouts-*.parquet" >/dev/null; }
await "a checkpoint of shard 2" has_parts
scontrol requeue "${array}_2"
is_over() { [ -z "$(squeue --noheader)" ]; }
await "the jobs" is_over

scontrol show job "${array}_2" | grep -q 'Restarts=1' || fail "shard 2 was not requeued"
resumed=$(grep '^Going on from [1-9]' run/logs/shard-2.log) || fail "shard 2 did not go on from its checkpoint"
scontrol show job "$merge" | grep -q 'JobState=COMPLETED' || fail "the merge did not complete"
"$SANDTABLE" "${batch[@]}" --out single >/dev/null
for file in playouts.parquet tally.json report.html; do
  cmp "single/$file" "run/merged/$file" || fail "$file is not that of one machine"
done
echo "Shard 2 of 3 was requeued. $resumed."
echo "PASSED: $(key playouts run/merged) playouts merged, with the fingerprint $(key fingerprint run/merged) and the rows of one machine"
