#!/usr/bin/env bash
# The peak memory of Brio's own process while it renders the title card for 60 s at 1920x1080 and 30 fps.
# Usage, from the project's root, on Linux: memory.sh BRIO [EXTENSION...]
set -euo pipefail
brio=$1
shift
[ $# -gt 0 ] || set -- mp4 gif
limit=300 # MB
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$folder"' EXIT

printf '\n| 60 s at 1920x1080 | Peak memory |\n|---|---:|\n'
for extension in "$@"; do
    "$brio" render examples/title --size 1920x1080 --fps 30 --duration 60 -o "$folder/clip.$extension" &
    render=$! kilobytes=0
    # The figure that `time` prints would be ffmpeg's, if that is larger. The kernel keeps this one for each process.
    while peak=$(awk '/^VmHWM:/ { print $2 }' "/proc/$render/status" 2>/dev/null) && [ -n "$peak" ]; do
        kilobytes=$peak
        sleep 0.1
    done
    wait "$render"
    megabytes=$((kilobytes * 1024 / 1000000))
    echo "| .$extension | $megabytes MB |"
    if [ "$kilobytes" -eq 0 ] || [ "$megabytes" -ge "$limit" ]; then
        echo "memory.sh: the peak must be measurable, and under $limit MB" >&2
        exit 1
    fi
done
