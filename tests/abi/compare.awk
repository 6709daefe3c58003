# compare.awk PINNED PRESENT lists the differences. The status is 0 for none, 1 for additions alone and 2 for a break.

function report(is_addition, text) {
    print (is_addition ? "addition: " : "BREAK: ") text
    if (status < 2) status = is_addition ? 1 : 2
}

function owner_of(field) { return substr(field, 1, index(field, ".") - 1) }

# Callers say how large they know these to be, or else only the library makes them.
function can_grow(struct) { return ("field " struct ".struct_size") in pinned || ("sized " struct) in pinned }

# Not in padding, even that at the end: an old program leaves anything there.
function is_new_room(struct, at) {
    if (!(struct in size)) return 1
    if (at >= size[struct]) return can_grow(struct)
    return struct in reserve && at >= reserve[struct] && at < reserve_end[struct]
}

{ key = $1 " " $2 }

NR == FNR {
    pinned[key] = $0
    if ($1 == "struct") size[$2] = $3 + 0
    if ($2 ~ /\.reserved$/) {
        reserve[owner_of($2)] = $3 + 0
        split($4, parts, /[^0-9]+/) # as in uint64_t[4]
        reserve_end[owner_of($2)] = $3 + parts[2] / 8 * (parts[3] ? parts[3] : 1)
    }
    next
}

{ present[key] = 1 }
!(key in pinned) { report($1 != "field" || is_new_room(owner_of($2), $3 + 0), $0); next }
pinned[key] != $0 {
    report($2 ~ /\.reserved$/ || ($1 == "struct" && can_grow($2) && $3 + 0 > size[$2]), $0 "; it was " pinned[key])
}

END {
    for (key in pinned) if (!(key in present)) report(key ~ /\.reserved$/, pinned[key] " is gone")
    exit status
}
