#include "world/property/borrowed.h"

#include <brio/outline.h>

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static bool is_last(const brio_world *world, brio_value value) {
    if (world->borrowed.count == 0) return false;
    brio_value last = world->borrowed.items[world->borrowed.count - 1];
    if (last.type != value.type) return false;
    return value.type == BRIO_TYPE_OUTLINE ? last.as.outline == value.as.outline : last.as.paint == value.as.paint;
}

brio_result brio_keep_borrowed(brio_world *world, brio_value value, brio_error *error) {
    if (!brio_is_counted(value.type) || is_last(world, value)) return BRIO_OK;
    BRIO_TRY(brio_grow(&world->allocator, &world->borrowed.items, &world->borrowed.capacity, world->borrowed.count + 1,
                       sizeof value, error));
    world->borrowed.items[world->borrowed.count++] = brio_value_retain(value);
    return BRIO_OK;
}

brio_result brio_parse_path_data(brio_world *world, const brio_property *property, brio_value *value,
                                 brio_error *error) {
    if (property->type != BRIO_TYPE_OUTLINE || value->type != BRIO_TYPE_STRING || !value->as.string) return BRIO_OK;
    const char *text = value->as.string;
    brio_outline *outline;
    BRIO_TRY(
        brio_within(error, brio_outline_parse(&world->allocator, text, strlen(text), &outline, error), property->name));
    *value = (brio_value)BRIO_OUTLINE(outline);
    brio_result result = brio_keep_borrowed(world, *value, error);
    brio_outline_release(outline);
    return result;
}

void brio_release_borrowed(brio_world *world) {
    brio_return_borrowed(world, 0);
    brio_value_release(world->borrowed.given);
    brio_free(&world->allocator, world->borrowed.items);
}
