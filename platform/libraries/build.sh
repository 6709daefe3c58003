#!/usr/bin/env bash
# usage: build.sh web|linux|windows
# Prints the folder of other people's libraries for that target, after building them if need be. Checkouts with the same
# recipe share one build, in the user's cache. With BRIO_REBUILD_LIBRARIES=1 it builds them again, from edited sources.
set -euo pipefail
cd "$(dirname "$0")/../.."
case $1 in
web) toolchain=(cmake/toolchains/wasm.cmake) ;;
windows) toolchain=(cmake/toolchains/mingw.cmake) ;;
linux) toolchain=() ;;
*) echo "usage: build.sh web|linux|windows" >&2 && exit 2 ;;
esac

cache=${XDG_CACHE_HOME:-$HOME/.cache}/brio/libraries
recipe=$(cat platform/libraries/{CMakeLists.txt,*.cmake} "${toolchain[@]}" | sha256sum | cut -c 1-12)
libraries=$cache/$1-$recipe
work=$cache/$1-work # the same for every recipe, so that a compiler's cache knows the files that have not changed
is_built() { [ -d "$libraries" ] && [ -z "${BRIO_REBUILD_LIBRARIES:-}" ]; }

mkdir -p "$cache"
is_built || (
    flock 9
    if is_built; then exit; fi
    rm -rf "$work"
    cmake -S platform/libraries -B "$work" -G Ninja --log-level=WARNING "${toolchain[@]/#/--toolchain=$PWD/}"
    cmake --build "$work"
    mkdir "$work/done"
    mv "$work"/{include,lib,notices} "$work/done"
    rm -rf "$libraries"
    mv "$work/done" "$libraries"
    rm -rf "$work"
) 9>"$cache/$1.lock" >&2
echo "$libraries"
