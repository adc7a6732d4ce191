#!/usr/bin/env bash
# Puts sandtable in $RUNNER_TEMP/sandtable/bin: from the release at $RELEASE if there is one, and else from source.
set -euo pipefail
home=$RUNNER_TEMP/sandtable
case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) archive=sandtable-x86_64-unknown-linux-gnu.tar.gz ;;
  Linux-ARM64) archive=sandtable-aarch64-unknown-linux-gnu.tar.gz ;;
  macOS-X64) archive=sandtable-x86_64-apple-darwin.tar.gz ;;
  macOS-ARM64) archive=sandtable-aarch64-apple-darwin.tar.gz ;;
  Windows-X64) archive=sandtable-x86_64-pc-windows-msvc.zip ;;
  *) archive=none ;;
esac

cd "$(mktemp -d)"
if ! curl --fail --silent --location --retry 3 --remote-name-all "$RELEASE/$archive" "$RELEASE/SHA256SUMS" ||
  [ ! -f "$archive" ]; then
  echo "This version has no archive for this runner, so it is built from its source."
  exec cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$home" --target-dir "$PWD"
fi

if ! grep --quiet "^$(openssl dgst -sha256 -r "$archive" | cut -c1-64)  $archive$" SHA256SUMS; then
  echo "error: $archive does not have the checksum that its release lists" >&2
  exit 1
fi
case $archive in
  *.zip) unzip -q "$archive" ;;
  *) tar -xzf "$archive" ;;
esac
mkdir -p "$home/bin"
cp "${archive%%.*}"/sandtable* "$home/bin"
