#!/usr/bin/env bash
# Kills search, repair, certify and campaign run at random moments. Whatever was saved or reported must still be there,
# and the next run must clear all that the kill left. It takes two or three minutes of one core.
#
#     scripts/kill-test.sh [PROGRAM] [KILLS] [SEED]
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
program=$(realpath "${1:-$checkout/target/release/seamstress}") kills=${2:-200}
RANDOM=${3:-1}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir tmp
export TMPDIR=$work/tmp
weak=$checkout/instances/boards/448-hasty.url good=$checkout/instances/boards/463-five-clue.url

s() { "$program" --threads 1 "$@"; }
fail() { echo "kill $kill, of $job: $*" >&2 && exit 1; }
key() { grep -o "\"$1\":[^,}]*" | cut -d: -f2 | tr -d '"' || true; }
hidden() { find . -name '.?*' -o -name '*.tmp'; }

# Runs the program and kills it within half a second. It is stopped first, so that a look sees all that it had saved.
killed() {
  "$program" --threads 1 --json "$@" >said 2>noted &
  sleep "0.$(printf %03d $((RANDOM % 500)))"
  kill -STOP $! 2>/dev/null || true
  look >before
  kill -KILL $! 2>/dev/null || true
  wait $! 2>/dev/null || [ $? = 137 ] || fail "it failed: $(cat noted)"
  look | comm -23 before - | grep . && fail "the above was lost"
  [ -z "$(hidden)" ] || littered=$((littered + 1))
}

# Every board on the disk must be whole and legal.
edges_in() { [ ! -e "$1" ] || [ -z "$(find "$1" -type f -not -name '.*')" ] || s convert "$1" --to edges || fail "$1 is spoilt"; }

search() {
  look() { edges_in boards | sort; }
  killed search --seed "$kill" --keep 0 -o boards/ -o best.url
  edges_in best.url >/dev/null
  s search --placements 1 -o boards/ -o best.url >/dev/null 2>&1
  rm -r boards best.url
}

repair() {
  look() { :; }
  killed repair many.txt --time 1 -o all.csv
  edges_in all.csv | sort -u >saved
  grep '}$' said | key edges | sort -u | comm -23 - saved | grep . && fail "the above was reported and not saved"
  s repair "$weak" --time 0 -o all.csv >/dev/null
  rm all.csv
}

# The next run goes on to the end. Whenever there is a certificate, it must hold.
certify() {
  look() { :; }
  local claim=(certify "$good" "${claims[kill / 4 % 3]}" --proof "${proofs[kill / 4 % 3]}" -o proof.zip)
  killed "${claim[@]}"
  [ "$(key verdict <said)" != proved ] || [ -e proof.zip ] || fail "the certificate was reported and not saved"
  [ ! -e proof.zip ] || s check proof.zip >/dev/null || fail "the certificate is spoilt"
  s "${claim[@]}" >/dev/null 2>&1 || fail "the next run failed"
  s check proof.zip >/dev/null || fail "the next run's certificate is spoilt"
  [ ! -e proof.zip.resume ] || fail "proof.zip.resume is left"
  rm proof.zip
}

campaign() {
  look() { s campaign boards hunt | sort; }
  killed campaign run hunt
  s campaign run hunt --time 0 >/dev/null
}

for _ in $(seq 100); do cat "$weak"; done >many.txt
claims=(--region=rows:0-3 --region=rows:12-15 --region=rows:13-15) proofs=(replay lrat lrat)
s campaign init hunt --puzzle clue2 --roots 12 --placements 2e4 --tickets 1e6 -o hunt/links >/dev/null
commands=(search repair certify campaign) littered=0
for ((kill = 0; kill < kills; kill++)); do
  job=${commands[kill % 4]}
  case $job in search) search ;; repair) repair ;; certify) certify ;; campaign) campaign ;; esac
  [ -z "$(hidden)" ] || fail "the next run left $(hidden)"
done
echo "$kills kills lost nothing. $littered left a draft, which the next run cleared."
