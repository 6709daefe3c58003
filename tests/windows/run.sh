#!/usr/bin/env bash
# usage: run.sh [libraries|command|window [PATTERN]]
# Tests the Windows build under Wine: all of it, one part, or that part's tests whose names match. `./dev windows-test`
# builds what it compares with, and runs this.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Those that pin bytes, or depend on the C library: its mathematics, its numbers as text, its sorting and its longjmp.
LIBRARY_TESTS=(core_{color,coverage,filter_random,math,mixer,numbers,outline_data,particles_random,pinned_scenes}
    core_{raster_random,text_picture} scene_{files,language,limits,lua_library,lua_repeats,physics,scripts} windows_host)

# Its own Windows, whose user has an accent. It fetches nothing, and puts nothing into the real home folder.
export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
export USER=Zoë LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || true' EXIT
if [ ! -f "$WINEPREFIX/user.reg" ]; then
    mkdir -p "$WINEPREFIX/home"
    HOME=$WINEPREFIX/home wine wineboot --init
    wineserver -w
fi

test_libraries() {
    platform/windows/build.sh "${LIBRARY_TESTS[@]}"
    wineserver -p60
    wine wineboot >/dev/null 2>&1 # its services would keep the first test's output open, and ctest waiting
    ctest --test-dir build/windows --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" \
        -R "^(${1:-$(IFS='|' && echo "${LIBRARY_TESTS[*]}")})\$"
}

test_part() {
    if [ "$1" = libraries ]; then
        test_libraries "${@:2}"
    else
        platform/windows/build.sh brio ffmpeg
        cmake --build build --target "wine_$1"
        "build/tests/windows/wine_$1" "${@:2}"
    fi
}

if [ $# -gt 0 ]; then test_part "$@"; else for part in libraries command window; do test_part $part; done; fi
