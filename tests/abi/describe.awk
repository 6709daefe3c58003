# Turns what `readelf --debug-dump=info` says of the public headers into lines of "KIND NAME FACTS".

function spell(id,    kind, text, i) {
    if (id == "") return "void"
    kind = tag[id]
    if (name[id] != "") return name[id]
    if (kind == "pointer_type") return spell(type[id]) "*"
    if (kind == "const_type") return spell(type[id]) " const"
    if (kind == "array_type") {
        for (i = 1; i <= children[id]; i++) text = text "[" length_of[child[id, i]] "]"
        return spell(type[id]) text
    }
    if (kind != "subroutine_type") return kind == "union_type" ? "union" : "struct"
    for (i = 1; i <= children[id]; i++)
        text = text (i > 1 ? ", " : "") (tag[child[id, i]] == "formal_parameter" ? spell(type[child[id, i]]) : "...")
    return spell(type[id]) "(" text ")"
}

# Those of a union or a struct that has no name count as its owner's.
function print_fields(id, prefix, start,    i, member, inner) {
    for (i = 1; i <= children[id]; i++) {
        member = child[id, i]
        inner = type[member]
        if (tag[member] != "member") continue
        if (name[inner] == "" && tag[inner] ~ /^(structure|union)_type$/)
            print_fields(inner, prefix (name[member] == "" ? "" : name[member] "."), start + offset[member])
        else
            print "field", prefix name[member], start + offset[member], spell(inner)
    }
}

/^ *<[0-9]+><[0-9a-f]+>:.*DW_TAG_/ {
    split($1, place, /[<>]+/)
    depth = place[2]
    entry = open[depth] = place[3]
    tag[entry] = substr($NF, 9, length($NF) - 9)
    parent = open[depth - 1]
    child[parent, ++children[parent]] = entry
}
/DW_AT_name/ { name[entry] = $0; sub(/.*: (\([a-z_]+\) )?/, "", name[entry]) }
/DW_AT_type/ { type[entry] = $0; sub(/^[^:]*:[^<]*<0x/, "", type[entry]); sub(/>.*/, "", type[entry]) }
/DW_AT_byte_size/ { size[entry] = $NF }
/DW_AT_data_member_location/ { offset[entry] = $NF }
/DW_AT_upper_bound/ { length_of[entry] = $NF + 1 }
/DW_AT_const_value/ { value[entry] = $NF }

END {
    for (id in tag) {
        if (name[id] !~ /^(brio|BRIO|function_brio)_/) continue
        if (tag[id] == "variable") print "function", substr(name[id], 10), spell(type[type[id]])
        if (tag[id] == "enumerator") print "constant", name[id], value[id]
        if (tag[id] == "typedef" && name[type[id]] != name[id]) print "type", name[id], spell(type[id])
        if (tag[id] == "structure_type" && id in size) {
            print "struct", name[id], size[id]
            print_fields(id, name[id] ".", 0)
        }
    }
}
