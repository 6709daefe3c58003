#!/usr/bin/env bash
# Compares the public functions, struct layouts and enumerations with pinned.txt, or with --write pins them anew.
# Usage, from the project's root: check.sh [--write] LIBRARY...
set -euo pipefail
export LC_ALL=C
here=tests/abi write=false
[ "$1" != --write ] || { write=true && shift; }
if [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "Skipped: the pinned layouts are those of 64-bit systems."
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

readelf --wide --symbols "$@" | awk '$5 == "GLOBAL" && $6 == "DEFAULT" && $7 != "UND" { print $8 }' | sort -u >"$scratch/exported"
cat include/brio/*.h | tr '\n' ' ' | grep -oE 'BRIO_API [^(;#]*\(' | grep -oE 'brio_[a-z0-9_]+\($' | tr -d '(' | sort -u >"$scratch/declared"
if ! diff "$scratch/declared" "$scratch/exported"; then
    echo "The headers (<) and the libraries (>) disagree on what is public."
    exit 1
fi

{
    printf '#include "%s"\n' include/brio/*.h
    sed 's/.*/__typeof__(&) *function_&;/' "$scratch/exported"
} | cc -std=c17 -g -fno-eliminate-unused-debug-types -I. -Iinclude -x c -c - -o "$scratch/headers.o"
{
    readelf --debug-dump=info "$scratch/headers.o" | awk -f $here/describe.awk
    grep -ohE '_size = sizeof\(brio_[a-z_]+\)' include/brio/*.h | sed -E '/_desc\)/d; s/.*\((.*)\)/sized \1/'
    sed -nE 's|^\} (brio_[a-z_]+); +/\* grows at its end \*/$|sized \1|p' include/brio/*.h
} | sort -u | sed -E 's/^([a-z]+) ([^ .]+)(\.[^ ]+ ([0-9]+))?/\2 \4\t&/' | sort -s -k1,1 -k2,2n | cut -f2 >"$scratch/present"

status=0
awk -f $here/compare.awk $here/pinned.txt "$scratch/present" || status=$?
if $write; then
    cp "$scratch/present" $here/pinned.txt
    exit 0
fi
[ $status -ne 1 ] || echo "These are additions, with which old programs keep working. Run ./dev pin to pin them."
[ $status -ne 2 ] || echo "A break stops programs that were built before it. Undo it, or raise the soname and run ./dev pin."
exit $status
