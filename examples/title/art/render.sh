#!/usr/bin/env bash
# Renders the title card's images from the drawings in this folder. It needs rsvg-convert (Debian: librsvg2-bin).
set -euo pipefail
cd "$(dirname "$0")"
for drawing in *.svg; do rsvg-convert "$drawing" -o "../${drawing%.svg}.png"; done
