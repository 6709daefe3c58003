#!/usr/bin/env bash
# Renders the lab's two images. Usage: render.sh [BRIO]
set -euo pipefail
art=$(dirname "$0")
"${1:-brio}" render "$art/cat.lua" --at 1 -o "$art/../cat.png"
"${1:-brio}" render "$art/cat.lua" --at 1 --set soft=on -o "$art/../cat_soft.png"
