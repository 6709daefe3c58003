#!/usr/bin/env bash
# Says what the benchmark ran on. Usage, on Debian or Ubuntu: hardware.sh WORK_FOLDER
set -euo pipefail

package() {
    dpkg-query -W -f '${source:Upstream-Version}' "$1"
}

processor=$(lscpu | sed -n 's/^Model name: *//p' | head -n 1)
hypervisor=$(lscpu | sed -n 's/^Hypervisor vendor: *\(.*\)/, under \1/p')
system=$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)
gsap=$(NODE_PATH=$1/node_modules node -p 'require("gsap").gsap.version')
canvas=$(NODE_PATH=$1/node_modules node -p 'require("@napi-rs/canvas/package.json").version')
resvg=$(NODE_PATH=$1/node_modules node -p 'require("@resvg/resvg-js/package.json").version')
fmt -w 120 <<TEXT
Measured on $(nproc) processors ($processor, $(uname -m)$hypervisor), with $system and gcc $(gcc -dumpfullversion). The
peers are pixman $(package libpixman-1-0), SDL $(package libsdl2-2.0-0), Mesa $(package libgl1-mesa-dri),
Cairo $(package libcairo2), AGG $(package libagg2-dev), the Skia of @napi-rs/canvas $canvas,
Pango $(package libpango1.0-dev), librsvg $(package librsvg2-dev), @resvg/resvg-js $resvg, rlottie $(package librlottie-dev),
LÖVE $(package love), GSAP $gsap on Node.js $(node -p process.versions.node), and ffmpeg $(package ffmpeg).
TEXT
