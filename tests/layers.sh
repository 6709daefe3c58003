#!/usr/bin/env bash
# The rules of docs/architecture.md that no compiler checks. Usage, from the project's root: layers.sh LIBBRIO SANITIZED
set -euo pipefail
library=$1 sanitized=$2 faults=0

fault() {
    echo "$1"
    faults=$((faults + 1))
}

# Each folder may use those before it. The public headers are listed under the folder that implements them.
layers=(base motion audio animation draw raster mesh particles world assets physics backends)
declare -A headers=(
    [base]="base color math value"
    [motion]="ease frame_clock path signal spring"
    [audio]="audio"
    [animation]="animation"
    [draw]="atlas draw font image pan snapshot text viewport wobble"
    [raster]="raster"
    [mesh]="mesh"
    [particles]="birth effect particles spread"
    [world]="brio camera clock component driver exposure input instance kind script shape system world"
    [assets]="atlas_file effect_file file font_file image_file sound_file"
    [physics]="physics"
    [backends]="sdl"
)
allowed=""
for layer in "${layers[@]}"; do
    files=("src/$layer"/*.[ch])
    allowed+="|\"$layer/"
    for header in ${headers[$layer]}; do
        files+=("include/brio/$header.h")
        allowed+="|<brio/$header\\.h"
    done
    while read -r line; do
        fault "$layer may not use this: $line"
    done < <(grep -HE '^#include ("[a-z]+/|<brio/)' "${files[@]}" | grep -vE "#include (${allowed#|})")
done

while read -r line; do
    fault "only public headers may be used here: $line"
done < <(grep -rHE "^#include \"(\\.\\./|($(IFS='|' && echo "${layers[*]}"))/)" app examples)

for header in include/brio/*.h; do
    cc -std=c17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iinclude -x c "$header" || fault "$header is not C by itself"
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iinclude -x c++ "$header" ||
        fault "$header is not C++ by itself"
done

# The core calls nothing that does I/O, starts a thread, exits, or rounds differently in another C library. It also has
# no variable outside its objects: tables of pointers lie in .data.rel.ro, which is constant.
if [ "$sanitized" = OFF ]; then
    exact='mem(cpy|move|set|cmp|chr)|bcmp|str(len|cmp|ncmp|spn|cspn|chr)|v?snprintf|malloc|realloc|free'
    exact+='|(floor|ceil|trunc|sqrt|fabs|fmod|fmin|fmax|ldexp|frexp|copysign)f?'
    while read -r symbol; do
        fault "the core may not call $symbol"
    done < <(nm --undefined-only --just-symbols "$library" | sort -u | grep -vE "^(brio_.*|_.*|$exact|.*:|)$")
    while read -r line; do
        fault "the core may not have a mutable global: $line"
    done < <(objdump -t "$library" | grep -E ' O \.(data|bss)' | grep -v '\.data\.rel\.ro')
fi

[ "$faults" -eq 0 ]
