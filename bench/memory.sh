#!/usr/bin/env bash
# The peak memory of Brio's own process while it renders the title card for 60 s at 1920x1080 and 30 fps. It is a
# contestant (see contestant.h) whose figure is in MB.
# Usage, from the project's root, on Linux: echo | memory.sh BRIO EXTENSION
set -euo pipefail
brio=$1 extension=$2
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$folder"' EXIT

while read -r; do
    "$brio" render examples/title --size 1920x1080 --fps 30 --duration 60 -o "$folder/clip.$extension" </dev/null &
    render=$! kibibytes=0
    # The figure that `time` prints would be ffmpeg's, if that is larger. The kernel keeps this one for each process.
    while peak=$(awk '/^VmHWM:/ { print $2 }' "/proc/$render/status" 2>/dev/null) && [ -n "$peak" ]; do
        kibibytes=$peak
        sleep 0.1
    done
    wait "$render"
    echo "$((kibibytes * 1024 / 1000000)) $kibibytes"
done
