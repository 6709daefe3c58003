#!/usr/bin/env bash
# Makes the sheet and its JSON, in Aseprite's layout, again. Usage: render.sh BRIO
set -euo pipefail
art=$(dirname "$0")
"$1" render "$art/sheet.lua" -o "$art/../koi.png"

frame() { # NAME X Y HEIGHT MILLISECONDS
    printf '  {"filename": "%s", "frame": {"x": %d, "y": %d, "w": 160, "h": %d}, "duration": %d}' "$@"
}
{
    echo '{"frames": ['
    for i in $(seq 0 47); do frame "koi $i" $((i % 8 * 160)) $(((i >> 3) * 80)) 80 50 && echo ,; done
    for i in $(seq 1 7); do frame "lotus $i" $((i * 160)) 480 160 $((i % 6 == 1 ? 1500 : 100)) && echo ,; done
    frame pad 0 480 160 100
    echo '
], "meta": {"image": "koi.png", "frameTags": [
  {"name": "kohaku", "from": 0, "to": 15},
  {"name": "ogon", "from": 16, "to": 31},
  {"name": "showa", "from": 32, "to": 47},
  {"name": "lotus", "from": 48, "to": 54, "direction": "pingpong"}
]}}'
} >"$art/../koi.json"
