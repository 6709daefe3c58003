#!/usr/bin/env bash
# Plays other people's effects against what their own engines give, and draws their atlases. Usage: corpus.sh BRIO CORPUS
set -euo pipefail
brio=$1 corpus=$2 atlases=0

if [ ! -f "$corpus/compare" ]; then
    echo "Skipped: there is no corpus in $corpus."
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo 'scene{ size = {64, 64} } sprite{ params.file, fps = 12 }' >"$scratch/atlas.lua"
while IFS= read -r -d '' atlas; do
    "$brio" render "$scratch/atlas.lua" --set "file=$atlas" --at 0.5 -o "$scratch/atlas.png" >/dev/null
    atlases=$((atlases + 1))
done < <(find "$corpus/atlas" "$corpus/more/atlas" \( -name '*.json' -o -name '*.atlas' -o -name '*.pack' \) -print0)
echo "$atlases atlases load"
[ "$atlases" -gt 0 ]

python3 "$corpus/compare" "$brio" "$corpus"
python3 "$corpus/compare" "$brio" "$corpus/more"
