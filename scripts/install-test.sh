#!/usr/bin/env bash
# Installs the last commit from its path, from a git URL and from its packages, with and without C and C++ compilers.
# Each program must repair, certify, check and search away from the checkout, and a full one must serve its page.
# Then it follows the walk-through for Rust. Set CARGO_TARGET_DIR to reuse earlier builds.
#
#     scripts/install-test.sh
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The installs share their dependencies' builds.
CARGO_TARGET_DIR=$(realpath "${CARGO_TARGET_DIR:-$work/target}")
export CARGO_TARGET_DIR
cd "$work"

git clone --quiet "$checkout" clone
rm -f "$CARGO_TARGET_DIR"/package/seamstress-*.crate
(cd clone && cargo package --quiet --locked --workspace --no-verify)
mkdir packages
for package in "$CARGO_TARGET_DIR"/package/seamstress-*.crate; do
  tar -xzf "$package" -C packages
done
# The unpacked parts stand in for a registry's.
packaged=(--path packages/seamstress-[0-9]*)
for part in "$work"/packages/seamstress-{check,core,format,io}-*; do
  name=$(basename "${part%-[0-9]*}")
  packaged+=(--config "patch.crates-io.$name.path='$part'")
done
cp clone/instances/boards/448-hasty.url board.url

# try NAME "GRADE..." ARGUMENT...: installs with the arguments, and makes and checks a certificate of each grade.
try() {
  local name=$1 grades=$2 program=$work/$1/bin/seamstress
  shift 2
  cargo install --quiet --locked --root "$work/$name" "$@"
  "$program" repair board.url --region rect:0,11-4,15 -o "$name.url" --json | grep -q '"optimal":true'
  if "$program" score "$name.url" --json | grep -q '"score":448'; then return 1; fi
  for grade in $grades; do
    "$program" certify "$name.url" --region rect:0,12-3,15 --proof "$grade" -o "$name.zip" >/dev/null
    "$program" check "$name.zip" --json | grep -q '"verdict":"accepted"'
  done
  "$program" search --placements 1e5 --json | grep -q '"placed":256'
  echo "passed: $name"
}

# serves NAME: that program gives its page, and each file that the page names.
serves() {
  local url file
  exec 3< <("$work/$1/bin/seamstress" serve board.url --no-open --time 60 2>/dev/null)
  read -r url <&3
  curl --silent --fail "$url" >page.html
  grep -oE '(src|href)="[a-z]+\.[a-z]+"' page.html | cut -d'"' -f2 | while read -r file; do
    curl --silent --fail --output /dev/null "$url$file"
  done
  kill $!
  echo "passed: $1 serves its page"
}

try path "replay lrat" --path clone
try git "replay lrat" --git "file://$work/clone"
try archive "replay lrat" "${packaged[@]}"
for name in path git archive; do serves $name; done
export CC=false CXX=false
try git-pure replay --git "file://$work/clone" --no-default-features
try archive-pure replay "${packaged[@]}" --no-default-features
"$work/archive-pure/bin/seamstress" check git.zip --json | grep -q '"proof":"lrat"'
echo "passed: the pure-Rust build accepts an LRAT certificate"

# block LANGUAGE: the first block of that language in the walk-through.
block() {
  sed -n "/^\`\`\`$1/,/^\`\`\`\$/p" "$work/clone/docs/guides/rust.md" | sed '1d;/^```$/,$d'
}
(cd clone && block sh | sh -e)
block rust >hunter/src/main.rs
(cd hunter && cargo run --quiet --release >said && grep -q e2.bucas.name said)
echo "passed: the walk-through for Rust"
