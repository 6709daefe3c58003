#!/usr/bin/env bash
# usage: build.sh [CMAKE_OPTION...]
# Builds the web runtime into build/runtimes/web. `./dev runtimes` installs its tools, and runs this.
set -euo pipefail
cd "$(dirname "$0")/../.."
toolchain=cmake/toolchains/wasm.cmake
options=(-G Ninja --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$PWD/$toolchain")

# Checkouts with the same recipe share one build of the libraries. BRIO_WEB_LIBRARIES names a folder for one's own.
recipe=$(cat platform/web/libraries/* $toolchain | sha256sum | cut -c 1-12)
libraries=${BRIO_WEB_LIBRARIES:-${XDG_CACHE_HOME:-$HOME/.cache}/brio/web-libraries-$recipe}
mkdir -p "$libraries"
(
    flock 9
    if [ ! -f "$libraries/libthird_party.a" ] || [ -n "${BRIO_WEB_LIBRARIES:-}" ]; then
        cmake -S platform/web/libraries -B "$libraries" --fresh "${options[@]}"
        cmake --build "$libraries"
    fi
) 9>"$libraries/lock"

cmake -S . -B build/web "${options[@]}" -DCMAKE_BUILD_TYPE=MinSizeRel -DBRIO_WERROR="${CI:-OFF}" \
    -DBRIO_{APP,ASSETS,PHYSICS,SDL2,SHARED,INSTALL}=OFF -DBRIO_WEB_LIBRARIES="$libraries" \
    -DBRIO_LUA_SOURCE="$(cmake/debian-source.sh lua5.4)" "$@"
cmake --build build/web
cmake --install build/web --prefix build/runtimes/web >/dev/null
node platform/web/build.mjs build/runtimes/web
