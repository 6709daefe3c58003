#include "assets/graphic/importer.h"

#include <brio/node_filter.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384, MAX_WARNINGS = 50, MAX_NESTING = 4, HEADER = alignof(max_align_t) };
#define MAX_SKEW 89.99

typedef struct brio_arena_block {
    struct brio_arena_block *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} arena_block;

typedef struct brio_owned {
    struct brio_owned *next;
    void (*release)(void *object);
    void *object;
} owned;

typedef struct brio_part_room {
    brio_setting *settings;
    brio_part_filter *filters;
    uint32_t capacity, depth;
} part_room;

/* Each block has its size before it. */
static void *resize_capped(void *user, void *block, size_t size) {
    brio_loaded_graphic *made = user;
    size_t *start = block ? (size_t *)((char *)block - HEADER) : NULL, old = start ? *start : 0;
    if (size > old && size - old > BRIO_MAX_GRAPHIC_MEMORY - made->memory) {
        made->full = true;
        return NULL;
    }
    if (size == 0) {
        made->memory -= old;
        brio_free(&made->host, start);
        return NULL;
    }
    start =
        made->host.resize ? made->host.resize(made->host.user, start, size + HEADER) : realloc(start, size + HEADER);
    if (!start) return NULL;
    made->memory += size - old;
    *start = size;
    return (char *)start + HEADER;
}

brio_result brio_import_begin(brio_importer *importer) {
    /* A graphic inside another, as an image or a pattern's tile, takes its memory from that one. */
    int nesting = 0;
    for (const brio_allocator *host = &importer->desc->allocator; host->resize == resize_capped; nesting++)
        host = &((const brio_loaded_graphic *)host->user)->host;
    if (nesting > MAX_NESTING) {
        return importer->result =
                   BRIO_FAIL(&importer->error, BRIO_ERROR_LIMIT,
                             "patterns or drawings lie inside each other deeper than the limit of %d", MAX_NESTING);
    }
    brio_loaded_graphic *made = importer->made = brio_allocate(&importer->desc->allocator, 1, sizeof *made);
    if (!made) return importer->result = BRIO_NO_MEMORY(&importer->error);
    made->host = importer->desc->allocator;
    made->allocator = (brio_allocator){resize_capped, made};
    importer->allocator = &made->allocator;
    return BRIO_OK;
}

static void release_value(brio_value value) {
    if (value.type == BRIO_TYPE_SIGNAL) brio_signal_release(value.as.signal);
    brio_value_release(value);
}

void brio_graphic_destroy(brio_graphic *graphic) {
    if (!graphic) return;
    brio_loaded_graphic *made = (brio_loaded_graphic *)graphic;
    for (size_t i = 0; i < graphic->part_count; i++) {
        for (size_t k = 0; k < made->parts[i].setting_count; k++) release_value(made->parts[i].settings[k].value);
    }
    for (const owned *each = made->owned; each; each = each->next) each->release(each->object);
    brio_free_blocks(&made->allocator, made->blocks);
    brio_free(&made->allocator, made->parts);
    const brio_allocator host = made->host;
    brio_free(&host, made);
}

static const char *name_of(const brio_importer *importer) {
    return importer->desc->path ? importer->desc->path : "graphic";
}

brio_result brio_import_finish(brio_importer *importer, brio_graphic **out, brio_error *error) {
    *out = importer->made ? &importer->made->graphic : NULL;
    brio_free(importer->allocator, importer->warned.entries);
    brio_free(importer->allocator, importer->images.entries);
    brio_free(importer->allocator, importer->rooms);
    if (importer->result == BRIO_OK) return BRIO_OK;
    brio_graphic_destroy(*out);
    *out = NULL;
    return brio_fail(error, importer->result, "%.200s:%s", name_of(importer), importer->error.message);
}

/* It follows the file's name and a colon. */
static BRIO_PRINTF(3) void write_placed(const brio_importer *importer, brio_error *out, const char *format, ...) {
    char line[16] = "", text[sizeof out->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (importer->line > 0) (void)snprintf(line, sizeof line, "%d:", importer->line);
    brio_fail(out, BRIO_OK, "%s %s%s%s", line, importer->place, *importer->place ? ": " : "", text);
}

void brio_import_fail(brio_importer *importer, brio_result result, const char *format, ...) {
    if (importer->result != BRIO_OK) return;
    char text[sizeof importer->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bool capped = false;
    for (const brio_importer *each = importer; each && result == BRIO_ERROR_MEMORY; each = each->outer)
        capped |= each->made->full;
    importer->result = capped ? BRIO_ERROR_LIMIT : result;
    if (capped)
        (void)snprintf(text, sizeof text, "it needs more than the limit of %d MB", BRIO_MAX_GRAPHIC_MEMORY >> 20);
    write_placed(importer, &importer->error, "%s", text);
}

bool brio_import_check(brio_importer *importer, brio_result result, const brio_error *error) {
    if (result != BRIO_OK)
        brio_import_fail(importer, result == BRIO_ERROR_INVALID ? BRIO_ERROR_FILE : result, "%s", error->message);
    return importer->result == BRIO_OK;
}

void brio_import_warn(brio_importer *importer, const char *format, ...) {
    if (!importer->desc->warn || importer->result != BRIO_OK) return;
    brio_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    /* Past the limit, only a new kind of fault is named. */
    uint64_t kind = brio_table_key(brio_hash_string(0, text.message));
    if (importer->warning_count >= 10 * MAX_WARNINGS) return;
    write_placed(importer, &text, "%s", text.message);
    const uint64_t keys[] = {kind, brio_table_key(brio_hash_string(1, text.message))};
    for (size_t i = 0; i < BRIO_COUNT(keys); i++) {
        brio_error error;
        if (!brio_import_check(importer, brio_table_reserve(&importer->warned, importer->allocator, 8, &error), &error))
            return;
        uint64_t *seen = brio_table_find(&importer->warned, sizeof *seen, keys[i]);
        if (*seen && (i == 1 || importer->warning_count >= MAX_WARNINGS)) return;
        importer->warned.count += !*seen;
        *seen = keys[i];
    }
    bool last = ++importer->warning_count == MAX_WARNINGS;
    brio_fail(&text, BRIO_OK, "%.200s:%s%s", name_of(importer), text.message,
              last ? "; from here on, each cause is named once" : "");
    importer->desc->warn(importer->desc->user, text.message);
}

void *brio_import_take(brio_importer *importer, const brio_allocator *allocator, arena_block **blocks, size_t size) {
    if (importer->result != BRIO_OK) return NULL;
    size = (size + HEADER - 1) / HEADER * HEADER;
    arena_block *block = *blocks;
    if (!block || block->size - block->used < size) {
        bool large = size > BLOCK_BYTES / 4;
        if (!(block = brio_allocate(allocator, 1, sizeof *block + (large ? size : BLOCK_BYTES)))) {
            brio_import_fail(importer, BRIO_ERROR_MEMORY, "out of memory");
            return NULL;
        }
        arena_block **link = large && *blocks ? &(*blocks)->next : blocks;
        block->size = large ? size : BLOCK_BYTES;
        block->next = *link;
        *link = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

void brio_free_blocks(const brio_allocator *allocator, arena_block *blocks) {
    for (arena_block *next; blocks; blocks = next) {
        next = blocks->next;
        brio_free(allocator, blocks);
    }
}

void *brio_import_allocate(brio_importer *importer, size_t count, size_t size) {
    size = size > 0 && count > BRIO_MAX_GRAPHIC_MEMORY / size ? BRIO_MAX_GRAPHIC_MEMORY : count * size;
    return brio_import_take(importer, importer->allocator, &importer->made->blocks, size);
}

const char *brio_import_text(brio_importer *importer, const char *text, size_t length) {
    char *copy = brio_import_allocate(importer, length + 1, 1);
    if (copy) brio_utf8_repair(memcpy(copy, text, length));
    return copy;
}

bool brio_import_own(brio_importer *importer, void (*release)(void *object), void *object) {
    owned *entry = brio_import_allocate(importer, 1, sizeof *entry);
    if (entry) *entry = (owned){importer->made->owned, release, object}, importer->made->owned = entry;
    if (!entry) release(object);
    return entry != NULL;
}

uint32_t brio_import_part(brio_importer *importer, const char *kind, uint32_t parent, const char *name) {
    if (importer->result != BRIO_OK) return 0;
    brio_loaded_graphic *made = importer->made;
    size_t count = made->graphic.part_count;
    uint32_t depth = parent ? importer->rooms[parent - 1].depth + 1 : 0;
    if (count == BRIO_MAX_PARTS)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "it makes more than the limit of %d nodes", BRIO_MAX_PARTS);
    if (depth > BRIO_MAX_PART_DEPTH)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "it is nested deeper than the limit of %d", BRIO_MAX_PART_DEPTH);
    brio_error error;
    brio_result result =
        brio_grow(&made->allocator, &made->parts, &made->part_capacity, count + 1, sizeof *made->parts, &error);
    if (result == BRIO_OK) {
        result = brio_grow(&made->allocator, &importer->rooms, &importer->room_capacity, count + 1, sizeof(part_room),
                           &error);
    }
    made->graphic.parts = made->parts;
    if (!brio_import_check(importer, result, &error)) return 0;
    made->parts[count] = (brio_part){kind, parent};
    importer->rooms[count] = (part_room){.depth = depth};
    uint32_t number = (uint32_t)++made->graphic.part_count;
    if (name && *name) BRIO_IMPORT_SET(importer, number, "name", BRIO_STRING(name));
    return number;
}

/* `items` with room for `capacity`. */
static void *moved(brio_importer *importer, const void *items, size_t count, size_t capacity, size_t size) {
    void *room = brio_import_allocate(importer, capacity, size);
    return room && count > 0 ? memcpy(room, items, count * size) : room;
}

void brio_import_set(brio_importer *importer, uint32_t part, const char *name, brio_value value) {
    if (importer->result != BRIO_OK) return;
    brio_part *own = &importer->made->parts[part - 1];
    part_room *room = &importer->rooms[part - 1];
    if (own->setting_count == room->capacity) {
        room->capacity = room->capacity ? 2 * room->capacity : 4;
        room->settings = moved(importer, own->settings, own->setting_count, room->capacity, sizeof *own->settings);
    }
    if (value.type == BRIO_TYPE_STRING)
        value.as.string = brio_import_text(importer, value.as.string, strlen(value.as.string));
    if (value.type == BRIO_TYPE_PAIRS) {
        size_t count = value.as.pairs.count;
        value.as.pairs.items = moved(importer, value.as.pairs.items, count, count, sizeof(brio_vec2));
    }
    if (importer->result != BRIO_OK) return;
    if (value.type == BRIO_TYPE_SIGNAL) brio_signal_retain(value.as.signal);
    room->settings[own->setting_count++] = (brio_setting){name, brio_value_retain(value)};
    own->settings = room->settings;
}

void brio_import_filter(brio_importer *importer, uint32_t part, const brio_part_filter *filter) {
    brio_error error;
    if (!brio_import_check(importer, brio_filter_check(&filter->desc, &error), &error)) return;
    brio_part *own = &importer->made->parts[part - 1];
    if (own->filter_count == BRIO_MAX_NODE_FILTERS) {
        brio_import_warn(importer, "only its first %d filters are drawn", BRIO_MAX_NODE_FILTERS);
        return;
    }
    brio_part_filter *filters = moved(importer, own->filters, own->filter_count, own->filter_count + 1, sizeof *filter);
    if (!filters) return;
    filters[own->filter_count++] = *filter;
    own->filters = filters;
}

static double degrees_of(double y, double x) {
    return y == 0 && x >= 0 ? 0 : brio_atan2(y, x) * (180 / BRIO_PI);
}

brio_pose_values brio_split_transform(const brio_transform *transform, brio_vec2 pivot) {
    const brio_transform m = *transform;
    brio_vec2 place = brio_transform_point(&m, pivot);
    if (m.b == 0 && m.c == 0) return (brio_pose_values){place.x, place.y, 0, m.a, m.d, 0};
    double across = sqrt(m.a * m.a + m.b * m.b), area = m.a * m.d - m.b * m.c;
    if (!(across > 0) || area == 0) return (brio_pose_values){place.x, place.y};
    double slant = (m.a * m.c + m.b * m.d) / area;
    double skew = fabs(slant) < 1e-12 ? 0 : brio_clamp(degrees_of(slant, 1), -MAX_SKEW, MAX_SKEW);
    return (brio_pose_values){place.x, place.y, degrees_of(m.b, m.a), across, area / across, skew};
}

void brio_import_transform(brio_importer *importer, uint32_t part, const brio_transform *transform, brio_vec2 pivot) {
    static const char *const names[] = {"x", "y", "rotation", "scale_x", "scale_y", "skew_x"};
    const brio_pose_values pose = brio_split_transform(transform, pivot);
    const double numbers[] = {pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y, pose.skew_x};
    for (size_t i = 0; i < BRIO_COUNT(names); i++) {
        if (numbers[i] != (i == 3 || i == 4))
            BRIO_IMPORT_SET(importer, part, names[i], BRIO_NUMBER(brio_clamp(numbers[i], -1e15, 1e15)));
    }
    if (pivot.x != 0 || pivot.y != 0) BRIO_IMPORT_SET(importer, part, "pivot", BRIO_VEC2(pivot.x, pivot.y));
}
