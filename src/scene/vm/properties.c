/* Looking up a kind's properties by name. */
#include "scene/vm/vm.h"
#include <string.h>

const brio_property *brio_find_property(const brio_kind *kind, const char *name) {
    const brio_field *field = brio_kind_field(kind, name);
    return field ? brio_field_property(field) : NULL;
}

const char *brio_member_of(const brio_property *property, const char *name) {
    size_t length = strlen(name);
    return strncmp(property->name, name, length) == 0 && property->name[length] == '.' ? property->name + length + 1
                                                                                       : NULL;
}
