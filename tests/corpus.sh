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

# With a third of its seeds, for speed. Its tolerances follow from their spread.
python3 - "$brio" "$corpus" <<'PYTHON'
import pathlib, sys
brio, corpus = sys.argv[1:]
compare = {"__file__": corpus + "/compare", "__name__": "compare"}
exec(pathlib.Path(compare["__file__"]).read_text(), compare)
compare["SEEDS"] = 10
sys.exit(max(compare["main"](brio, folder) for folder in (corpus, corpus + "/more")))
PYTHON
