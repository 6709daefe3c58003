#!/usr/bin/env bash
# usage: build.sh TARGET...
# Builds those targets for Windows, in build/windows. `./dev` installs its tools, and runs this.
set -euo pipefail
cd "$(dirname "$0")/../.."
libraries=$(platform/libraries/build.sh windows)
export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig PKG_CONFIG_PATH=""

# CMake remembers where it has found a library, and a new recipe builds them in a new folder.
fresh=()
grep -qsF "CMAKE_PREFIX_PATH:PATH=$libraries" build/windows/CMakeCache.txt || fresh=(--fresh)
cmake -S . -B build/windows -G Ninja --log-level=WARNING --toolchain "$PWD/cmake/toolchains/mingw.cmake" "${fresh[@]}" \
    -DCMAKE_PREFIX_PATH:PATH="$libraries" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -s" \
    -DBRIO_WERROR="${CI:-OFF}" -DBRIO_TESTS=ON -DBRIO_INSTALL=OFF -DBRIO_LUA_SOURCE="$(cmake/debian-source.sh lua5.4)" \
    -DBRIO_GAME_LIBRARIES="$libraries" -DBRIO_DEFAULT_FONT=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf -DCMAKE_CROSSCOMPILING_EMULATOR=wine
cmake --build build/windows --target "$@"
