#!/usr/bin/env bash
# Runs each of the command's threads under ThreadSanitizer. Usage: races.sh BRIO, built with BRIO_SANITIZE_THREADS.
set -euo pipefail
brio=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export TSAN_OPTIONS="halt_on_error=1 exitcode=99"

# expect STATUS ARGUMENT... With interrupt_on=WORDS, it is sent SIGTERM once it has printed them.
# ThreadSanitizer cannot start where addresses are as random as recent kernels make them.
expect() {
    local status=0
    echo "brio ${*:2}" >&2
    : >log
    timeout --foreground -s KILL 300 setarch -R "$brio" "${@:2}" >/dev/null 2>log &
    if [ -n "${interrupt_on:-}" ]; then
        while kill -0 $! && ! grep -q "$interrupt_on" log; do sleep 0.1; done
        kill $! || true
    fi
    wait $! || status=$?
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

# The player has the audio driver's thread too, and one that writes the recording when it is interrupted or stuck.
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$scratch/data
{ # a tenth of a second of silence: mono, 8 bits, 8000 Hz
    printf 'RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0'
    head -c 800 /dev/zero | tr '\0' '\200'
} >hush.wav
cat >game.lua <<'LUA'
require "crowd"
store.open "races"
runs.define{ read = function() return {} end, start = function() end, step = function(run) run:finish(1) end }
every(0.05, function(_, count)
  sound.play("hush.wav", { pan = math.sin(count) })
  if count % 2 == 1 then sound.music("hush.wav", { fade = 0.1 }) else sound.stop_music() end
  store.set("count", store.get("key " .. count, count))
  runs.begin{ on_finish = function(run) runs.export(run:save().id) end }
  if count < 6 then return end
  print "warm"
  if params.ending == "quit" then quit() end
  if params.ending == "stuck" then require "stuck" end
end)
LUA

# expect_recording STATUS ARGUMENT...
expect_recording() {
    expect "$1" play game.lua --no-reload --threads 4 --record run.replay "${@:2}"
    grep -q 'export 1' run.replay
    rm run.replay
}

expect 0 render crowd.lua --threads 4 --set shutter=180 -o blurred.gif
expect 0 render crowd.lua --threads 4 --simd scalar -o sharp.webp
expect 0 render crowd.lua --threads 4 -o 'frames/%d.png'
expect 1 render endless.lua --threads 4 --script-time 0.1 -o endless.gif
grep -q 'endless loop' log
expect 1 render stuck.lua --threads 4 --script-time 0.1 -o stuck.gif
grep -q 'endless loop' log
expect 0 check crowd.lua --threads 4
expect_recording 0 --set ending=quit
expect_recording 1 --set ending=stuck --script-time 1
grep -q 'endless loop' log
interrupt_on=warm expect_recording 143
echo "ThreadSanitizer found nothing." >&2
