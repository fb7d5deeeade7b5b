#!/usr/bin/env bash
# Hunts on one thread, and prints a row for docs/growth.tsv: when each score was first reached.
# Usage: scripts/growth.sh CLUES SEED SECONDS FOLDER. The folder gets the boards, and must be new.
set -euo pipefail
clues=$1 seed=$2 seconds=$3 folder=$4

mkdir "$folder"
started=$(date +%s.%N)
"${SEAMSTRESS:-target/release/seamstress}" search --clues "$clues" --seed "$seed" --time "$seconds" --threads 1 \
  -o "$folder" --json >"$folder/answer.json"
reached=$(cd "$folder" && stat -c '%n %.9Y' -- *.url | awk -v from="$started" '{ printf "%s%d:%.2f", (NR > 1 ? " " : ""), $1, $2 - from }')
printf '%s\t%s\t%s\t%s\n' "$clues" "$seed" "$seconds" "$reached"
