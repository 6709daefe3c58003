#!/usr/bin/env bash
# Additions are told apart from breaks. Run it from the project's root.
set -euo pipefail
pinned='struct a_desc 16
field a_desc.struct_size 0 uint32_t
field a_desc.flag 8 _Bool
struct point 16
field point.x 0 float
field point.reserved 8 uint32_t[2]
struct tick 8
field tick.time 0 double
sized tick
function f int(point)
constant ONE 1'

# expect STATUS SED_SCRIPT
expect() {
    local status=0
    awk -f tests/abi/compare.awk <(echo "$pinned") <(sed "$2" <<<"$pinned") >/dev/null || status=$?
    [ "$status" -eq "$1" ] || { echo "After $2 the status is $status, not $1." && exit 1; }
}

expect 0 ''
expect 1 's/a_desc 16/a_desc 24\nfield a_desc.more 16 double/'
expect 1 's/point.reserved 8 .*/point.y 8 float\nfield point.reserved 12 uint32_t/'
expect 1 's/point.reserved 8 .*/point.y 8 double/'
expect 1 's/ONE 1/&\nconstant TWO 2\nfunction g int()\nstruct b 4\nfield b.x 0 int/'
expect 1 's/tick 8/tick 16\nfield tick.more 8 double/'
expect 2 's/tick.time 0 double/tick.first 0 double\nfield tick.time 8 double/'
expect 2 's/a_desc 16/&\nfield a_desc.in_padding 12 float/'
expect 2 's/point 16/&\nfield point.in_padding 4 float/'
expect 2 's/point 16/point 24\nfield point.more 16 double/'
expect 2 's/a_desc 16/a_desc 12/'
expect 2 's/flag 8/flag 4/'
expect 2 's/x 0 float/x 0 int/'
expect 2 's/int(point)/int(point, int)/'
expect 2 's/ONE 1/ONE 2/'
expect 2 '/^function/d'
