#!/usr/bin/env bash
# A picture of the player's window. Run it on a display of its own, as: xvfb-run -a player.sh BRIO OUT
set -euo pipefail
"$1" play examples/title --size 720x405 --renderer cpu --at 2 &
player=$!
trap 'kill "$player"' EXIT
window=$(xdotool search --sync --onlyvisible --name Brio)
xdotool windowmove "$window" 0 0 windowfocus --sync "$window" key F1 sleep 1.5 key F5 mousemove 94 371 sleep 0.5
ffmpeg -v error -y -f x11grab -draw_mouse 0 -window_id "$window" -i "$DISPLAY" -frames:v 1 -pred mixed "$2"
