# GitHub Actions: one build and one fit, eight shards side by side, and their merge. Copy it to .github/workflows/, and set
# the repository that you get sandtable from, a commit of it, and the batch.
name: Long run
on: workflow_dispatch

env:
  SANDTABLE_REPOSITORY: https://github.com/OWNER/sandtable
  SANDTABLE_COMMIT: FULL_COMMIT_HASH
  BATCH: run raging-storm/duke-of-boots
  PLAYOUTS: 10M
  SANDTABLE_CACHE: tool/cache

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --root built --git "$SANDTABLE_REPOSITORY" --rev "$SANDTABLE_COMMIT" sandtable
          mkdir tool && cp built/bin/sandtable tool
          tool/sandtable $BATCH -n 1 --out trial
      - uses: actions/upload-artifact@v7
        with: { name: tool, path: tool }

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
          tool/sandtable $BATCH -n $PLAYOUTS --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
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
