#include "pack/template.h"

#include <string.h>

/* In one pass, since a title may hold a slot's name. */
brio_result template_fill(const runtime *with, const char *name, const char *const *marks, const buffer *values,
                          size_t count, buffer *out, brio_error *error) {
    buffer template = {0};
    brio_result result = runtime_read(with, name, &template, error);
    for (size_t at = 0; result == BRIO_OK && at < template.size;) {
        size_t slot = template.bytes[at] == '{' ? 0 : count;
        while (slot < count && !buffer_has(&template, at, marks[slot])) slot++;
        if (slot == count) {
            buffer_add(out, template.bytes + at++, 1);
        } else {
            result = buffer_check(&values[slot], error);
            buffer_add(out, values[slot].bytes, values[slot].size);
            at += strlen(marks[slot]);
        }
    }
    buffer_release(&template);
    return result == BRIO_OK ? buffer_check(out, error) : result;
}
