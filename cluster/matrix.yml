# GitHub Actions: one build, eight shards side by side, and their merge. Copy it to .github/workflows/, and set
# the repository that you get sandtable from, a commit of it, and the batch.
name: Long run
on: workflow_dispatch

env:
  SANDTABLE_REPOSITORY: https://github.com/OWNER/sandtable
  SANDTABLE_COMMIT: FULL_COMMIT_HASH
  BATCH: run raging-storm/duke-of-boots -n 10M

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --root tool --git "$SANDTABLE_REPOSITORY" --rev "$SANDTABLE_COMMIT" sandtable
      - uses: actions/upload-artifact@v7
        with: { name: tool, path: tool/bin/sandtable }

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      # The others finish, so that only a failed shard need be run again.
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { name: tool, path: tool }
      - run: |
          chmod +x tool/sandtable
          tool/sandtable $BATCH --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
      - uses: actions/upload-artifact@v7
        with: { name: "shard-${{ matrix.shard }}", path: shard, overwrite: true }

  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
      - run: |
          chmod +x tool/sandtable
          tool/sandtable merge shard-* --out merged
      - uses: actions/upload-artifact@v7
        with: { name: merged, path: merged }
