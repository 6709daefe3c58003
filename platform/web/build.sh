#!/usr/bin/env bash
# usage: build.sh [CMAKE_OPTION...]
# Builds the web runtime into build/runtimes/web. `./dev runtimes` installs its tools, and runs this.
set -euo pipefail
cd "$(dirname "$0")/../.."
libraries=$(platform/libraries/build.sh web)

cmake -S . -B build/web -G Ninja --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/wasm.cmake" \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DBRIO_WERROR="${CI:-OFF}" \
    -DBRIO_{APP,ASSETS,PHYSICS,SDL2,SHARED,INSTALL}=OFF -DBRIO_WEB_LIBRARIES="$libraries" \
    -DBRIO_LUA_SOURCE="$(cmake/debian-source.sh lua5.4)" "$@"
cmake --build build/web
cmake --install build/web --prefix build/runtimes/web >/dev/null
node platform/web/build.mjs build/runtimes/web
