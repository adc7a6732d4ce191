#!/usr/bin/env bash
# Builds target/pgo/sandtable, which the compiler lays out by a profile of the built-in scenarios. It plays the same games.
# It needs the llvm-profdata of your compiler's LLVM: `rustup component add llvm-tools`, or name one in LLVM_PROFDATA.
set -euo pipefail
cd "$(dirname "$0")/.."
dir=$PWD/target/pgo
profdata=${LLVM_PROFDATA:-$(rustc --print target-libdir)/../bin/llvm-profdata}
command -v "$profdata" >/dev/null || {
  echo "cannot find $profdata; run \`rustup component add llvm-tools\`, or set LLVM_PROFDATA" >&2
  exit 2
}
rm -rf "$dir"
mkdir -p "$dir"

# A wrapper gives the flag to our crate alone, so the dependencies are not built again. Cargo watches the
# wrapper's path and not its text, so the first step makes it forget the last build.
build() {
  cargo clean --quiet --release --package sandtable --target-dir target
  printf '#!/usr/bin/env bash\nexec "$@" %q\n' "$1" >"$dir/wrapper"
  chmod +x "$dir/wrapper"
  RUSTC_WORKSPACE_WRAPPER=$dir/wrapper cargo build --release --locked --target-dir target
  mv target/release/sandtable "$dir/sandtable"
}

build "-Cprofile-generate=$dir/raw"
for scenario in raging-storm/{duke-of-boots,fighting-micks,high-price} overlord/campaign market-garden/bridge-too-far \
  uman/river-crossing lightning-war/{fire-support,prepared-attack}; do
  "$dir/sandtable" run "$scenario" --max-time 3s --threads 1 --out "$dir/run" >/dev/null 2>&1
done
"$profdata" merge --output "$dir/profile" "$dir"/raw/*.profraw
build "-Cprofile-use=$dir/profile"
echo "$dir/sandtable"
