/* Which frame a sprite shows. Nothing is counted from one picture to the next: the time at which an animation began is
 * read from the past of the `animation` property, so any time can be drawn in any order. */
#include "world/flipbook.h"

#include "base/number.h"
#include "draw/image.h"
#include "world/binding.h"

#include <stdio.h>
#include <string.h>

const char *const brio_loop_words[] = {"forever", NULL}; /* stored as -1, which is BRIO_FOREVER */

static bool has_grid(const brio_flipbook *book) {
    return !isnan(book->grid.columns) || !isnan(book->grid.rows);
}

static brio_grid grid_of(const brio_flipbook *book) {
    return (brio_grid){isnan(book->grid.columns) ? 1 : (int32_t)book->grid.columns,
                       isnan(book->grid.rows) ? 1 : (int32_t)book->grid.rows, (int32_t)book->grid.spacing,
                       (int32_t)book->grid.margin};
}

bool brio_flipbook_has_frames(const brio_flipbook *book, const brio_image *image) {
    return image->atlas || has_grid(book);
}

/* A property with a signal is "" when it is checked. */
static bool is_set(const char *name) {
    return name && name[0];
}

/* The reel, and the frame that holds, or SIZE_MAX if none does. */
typedef struct choice {
    brio_reel reel;
    size_t held;
} choice;

static brio_result choose(const brio_flipbook *book, const brio_image *image, choice *out, brio_error *error) {
    const brio_atlas *atlas = image->atlas;
    brio_grid grid = grid_of(book);
    size_t count = atlas ? atlas->frame_count : (size_t)grid.columns * (size_t)grid.rows;
    brio_flipbook_desc desc = {.animation = is_set(book->animation) ? book->animation : NULL,
                               .fps = isnan(book->fps) ? 0 : book->fps,
                               .speed = book->speed,
                               .loops = isnan(book->loops) ? 0 : (int64_t)book->loops};
    BRIO_TRY(brio_reel_open(atlas, count, &desc, &out->reel, error));
    out->held = SIZE_MAX;
    if (!is_set(book->frame)) return BRIO_OK;
    return brio_find_frame_index(atlas, count, desc.animation ? &out->reel : NULL, book->frame, &out->held, error);
}

brio_result brio_flipbook_check(const brio_flipbook *book, const brio_image *image, brio_error *error) {
    if (!brio_flipbook_has_frames(book, image)) {
        if (!book->animation && !book->frame) return BRIO_OK;
        return BRIO_INVALID(error, "%s needs an atlas, an animated image or a grid, as in grid = {8, 2}",
                            book->animation ? "animation" : "frame");
    }
    if (has_grid(book)) {
        if (image->atlas) return BRIO_INVALID(error, "grid is for a plain image, and this one has frames of its own");
        BRIO_TRY(brio_grid_frame(image, grid_of(book), 0, &(brio_atlas_frame){0}, error));
    }
    return choose(book, image, &(choice){0}, error);
}

/* The segment of a property that holds at the node's time, if it has any, and that time as the property sees it:
 * what was authored repeats with the scene's loop. */
static const brio_segment *segment_of(const brio_node *node, const char *name, double *seen) {
    const brio_record *record = brio_node_record(node);
    const brio_binding *binding = record->bindings;
    while (binding && strcmp(binding->field->property->name, name) != 0) binding = binding->next;
    bool live = record->born > -HUGE_VAL || (binding && node->time + BRIO_INSTANT >= binding->live_from);
    *seen = live ? node->time : brio_loop_time(node->time, node->world->settings.loop);
    return binding ? &binding->segments[brio_binding_find(binding, *seen)] : NULL;
}

/* How long the key that holds at `time` has held; infinite if it has from the beginning. */
static double age_of_key(const brio_keys *keys, double time) {
    brio_keys_place place = brio_keys_locate(keys, time);
    size_t reached = brio_keys_reached(keys, place.time), at = reached > 0 ? reached - 1 : 0;
    if (at == 0 && place.passes == 0) return HUGE_VAL;
    double age = place.time - (at > 0 ? keys->items[at].time : 0);
    if (place.backwards) age = keys->items[at + 1 < keys->count ? at + 1 : at].time - place.time;
    return (age + place.held) / keys->speed;
}

/* Seconds since the animation began: at `start` or when it last changed, whichever is later. */
static double time_played(const brio_node *node, double start) {
    double seen, since_change = HUGE_VAL;
    const brio_segment *segment = segment_of(node, "animation", &seen);
    if (segment) since_change = seen - segment->start;
    if (segment && segment->kind == BRIO_SEGMENT_SIGNAL && !brio_segment_is_function(segment)) {
        const brio_keys *keys = &segment->as.signal.signal->as.keys;
        since_change = brio_min(since_change, age_of_key(keys, seen - segment->as.signal.origin));
    }
    segment = segment_of(node, "start_time", &seen);
    /* As it was set: between two ticks a number glides to its new value, and a restart must not. */
    if (segment && segment->kind == BRIO_SEGMENT_CONSTANT) memcpy(&start, &segment->as.cell, sizeof start);
    if (!isnan(start)) return brio_min(since_change, seen - start);
    return isfinite(since_change) ? since_change : seen - brio_record_origin(brio_node_record(node));
}

/* `image` has no past, so just before a script changed it, a name may be one of the old atlas's. A constant was checked
 * when it was set, so that is the only way in which it can be unknown. */
static void forget_constant(const brio_node *node, const char *name, const char **value) {
    double seen;
    const brio_segment *segment = segment_of(node, name, &seen);
    if (segment && segment->kind == BRIO_SEGMENT_CONSTANT) *value = NULL;
}

static brio_result show_frame(const brio_node *node, brio_flipbook *book, const brio_image *image, brio_error *error) {
    choice chosen;
    if (choose(book, image, &chosen, NULL) != BRIO_OK) {
        forget_constant(node, "animation", &book->animation);
        forget_constant(node, "frame", &book->frame);
        BRIO_TRY(choose(book, image, &chosen, error));
    }
    double speed = fabs(book->speed);
    bool clocked = isnan(book->passes);
    if (clocked) book->passes = brio_reel_progress(&chosen.reel, time_played(node, book->start_time) * speed);
    if (speed > 0) book->pass_duration = brio_reel_length(&chosen.reel) / speed;
    double cycle = clocked && chosen.held == SIZE_MAX ? brio_reel_cycle(&chosen.reel, book->passes) : 0;
    if (speed > 0 && cycle > 0) book->cycle = cycle / speed;
    size_t index = chosen.held != SIZE_MAX ? chosen.held : brio_reel_frame(&chosen.reel, book->passes);
    if (image->atlas) {
        book->shown = image->atlas->frames[index];
        book->frame = book->shown.name;
        return BRIO_OK;
    }
    char *name = ((brio_flipbook_state *)node->state)->cell_name;
    (void)snprintf(name, sizeof(brio_flipbook_state), "%u", (unsigned)index + 1);
    book->frame = name;
    return brio_grid_frame(image, grid_of(book), index, &book->shown, error);
}

brio_result brio_flipbook_complete(const brio_node *node, brio_flipbook *book, const brio_image *image,
                                   brio_error *error) {
    if (brio_flipbook_has_frames(book, image)) {
        BRIO_TRY(show_frame(node, book, image, error));
    } else {
        brio_vec2 size = {brio_image_width(image), brio_image_height(image)};
        book->shown = (brio_atlas_frame){.image = image, .rect = {0, 0, size.x, size.y}, .size = size};
    }
    if (isnan(book->origin.x)) book->origin = book->shown.has_pivot ? book->shown.pivot : (brio_vec2){0.5, 0.5};
    return BRIO_OK;
}
