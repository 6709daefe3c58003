#!/usr/bin/env bash
# Runs each of the command's threads under ThreadSanitizer. Usage: races.sh BRIO, built with BRIO_SANITIZE_THREADS.
set -euo pipefail
brio=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export TSAN_OPTIONS="halt_on_error=1 exitcode=99"

# expect STATUS ARGUMENT... ThreadSanitizer cannot start where addresses are as random as recent kernels make them.
expect() {
    local status=0
    echo "brio ${*:2}" >&2
    timeout -s KILL 300 setarch -R "$brio" "${@:2}" >/dev/null 2>log || status=$?
    if [ "$status" -ne "$1" ] || grep -q ThreadSanitizer log; then
        cat log >&2
        echo "The status is $status, and should be $1." >&2
        exit 1
    fi
}

cat >crowd.lua <<'LUA'
scene{ size = { 320, 180 }, fps = 10, duration = 0.4, shutter = tonumber(params.shutter), shutter_samples = 3 }
local function sway(t) return 160 + 90 * math.sin(5 * t) end
emitter{ x = sway, y = 90, rate = 40000, life = 0.5, speed = between(20, 200), size = 2, prewarm = 0.5 }
emitter{ x = 160, y = 90, rate = 40000, life = 0.4, speed = 90, size = 2, turbulence = 80 }
text{ "threads", x = sway, y = 60, size = 40, outline = 2 }
circle{ x = sway, y = 120, radius = 30, color = "gold", feather = 4 }
LUA
# ThreadSanitizer holds a signal back until the next call of the C library, so these two keep making such calls.
echo 'group{ scripts = { update = function() while true do local _ = ("a"):rep(99) end end } }' >endless.lua
echo 'local _ = ("a"):rep(2000000):find(("a"):rep(1000000) .. "b", 1, true)' >stuck.lua

expect 0 render crowd.lua --threads 4 --set shutter=180 -o blurred.gif
expect 0 render crowd.lua --threads 4 --simd scalar -o sharp.webp
expect 0 render crowd.lua --threads 4 -o 'frames/%d.png'
expect 1 render endless.lua --threads 4 --script-time 0.1 -o endless.gif
grep -q 'endless loop' log
expect 1 render stuck.lua --threads 4 --script-time 0.1 -o stuck.gif
grep -q 'endless loop' log
echo "ThreadSanitizer found nothing." >&2
