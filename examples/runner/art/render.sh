#!/usr/bin/env bash
# Makes the game's images, font and sounds again; or some of them: render.sh cast props
# Debian: librsvg2-bin webp pngquant python3-fontforge python3-numpy ffmpeg
set -euo pipefail
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- land cast props font sounds
for part; do SOURCE_DATE_EPOCH=0 /usr/bin/python3 -B "$part.py"; done
