#!/usr/bin/env bash
# The libraries export the functions that the headers declare, and no others.
# Usage, from the project's root: exports.sh LIBRARY...
set -euo pipefail
export LC_ALL=C

declared() {
    cat include/brio/*.h | tr '\n' ' ' | grep -oE 'BRIO_API [^(;#]*\(' | grep -oE 'brio_[a-z0-9_]+\($' | tr -d '(' | sort -u
}

exported() {
    readelf --wide --symbols "$@" | awk '$5 == "GLOBAL" && $6 == "DEFAULT" && $7 != "UND" { print $8 }' | sort -u
}

if ! diff <(declared) <(exported "$@"); then
    echo "The headers (<) and the libraries (>) disagree on what is public."
    exit 1
fi
