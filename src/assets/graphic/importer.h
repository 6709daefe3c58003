/* What the importers of SVG and Lottie share: they add parts to a graphic, under its caps, and name what they leave
 * out. The first failure is kept, and later calls do nothing, so an importer need only look at `result` in its loops.
 */
#ifndef BRIO_ASSETS_GRAPHIC_IMPORTER_H
#define BRIO_ASSETS_GRAPHIC_IMPORTER_H

#include <brio/gradient.h>
#include <brio/graphic_file.h>

#include "base/error.h"
#include "base/table.h"

/* A brio_graphic, with all that it owns. */
typedef struct brio_loaded_graphic {
    brio_graphic graphic;
    brio_allocator host;
    brio_allocator allocator; /* the host's, up to the cap; for all that the graphic holds or makes, also as it plays */
    size_t memory;
    bool full; /* the cap has refused a block */
    brio_part *parts;
    size_t part_capacity;
    struct brio_arena_block *blocks;
    struct brio_owned *owned;
} brio_loaded_graphic;

typedef struct brio_importer {
    const brio_files *files;
    const brio_graphic_file_desc *desc;
    brio_loaded_graphic *made; /* the importer sets its kind, its size, its frames and its markers */
    const brio_allocator *allocator;
    struct brio_importer *outer; /* the file's, if this one makes a pattern's tile */
    brio_result result;
    brio_error error; /* without the file's name */
    /* Where the importer is, for messages. Either may be unset. */
    int line;
    char place[160]; /* as in `layer "Ball"` or `<filter id="a">` */
    brio_table warned, images;
    size_t warning_count;
    struct brio_part_room *rooms; /* for each part */
    size_t room_capacity;
} brio_importer;

/* importer.c */
brio_result brio_import_begin(brio_importer *importer);
/* Frees the importer's own memory. *out is NULL after a failure, whose message gets the file's name. */
brio_result brio_import_finish(brio_importer *importer, brio_graphic **out, brio_error *error);

/* Fails the import, at the present place. */
void brio_import_fail(brio_importer *importer, brio_result result, const char *format, ...) BRIO_PRINTF(3);
/* The same for a call's failure. Returns whether the call and all before it have succeeded. */
bool brio_import_check(brio_importer *importer, brio_result result, const brio_error *error);
/* Warns, with the present place, that something is not drawn as the file has it. Each message is given once. */
void brio_import_warn(brio_importer *importer, const char *format, ...) BRIO_PRINTF(2);

/* Zeroed memory from a list of blocks, which are freed together. NULL after a failure. */
void *brio_import_take(brio_importer *importer, const brio_allocator *allocator, struct brio_arena_block **blocks,
                       size_t size);
void brio_free_blocks(const brio_allocator *allocator, struct brio_arena_block *blocks);
/* Zeroed memory, and a copy of a text as valid UTF-8, for the graphic's life. NULL after a failure. */
void *brio_import_allocate(brio_importer *importer, size_t count, size_t size);
const char *brio_import_text(brio_importer *importer, const char *text, size_t length);
/* Has `release` called when the graphic goes, last first; at once if the import has failed, and then it is false. */
bool brio_import_own(brio_importer *importer, void (*release)(void *object), void *object);

/* Returns the new part's number, or 0 after a failure. `name` is optional. */
uint32_t brio_import_part(brio_importer *importer, const char *kind, uint32_t parent, const char *name);
/* `name` is borrowed. Strings and pairs are copied; outlines, paints and signals are retained. */
void brio_import_set(brio_importer *importer, uint32_t part, const char *name, brio_value value);
#define BRIO_IMPORT_SET(importer, part, name, ...) brio_import_set(importer, part, name, (brio_value)__VA_ARGS__)
#define BRIO_PART(number) BRIO_ENTITY(((brio_entity){number}))
/* Adds a filter after those that the part has. One too many is warned of. */
void brio_import_filter(brio_importer *importer, uint32_t part, const brio_part_filter *filter);

/* Any transform as the properties of a node. */
typedef struct brio_pose_values {
    double x, y, rotation, scale_x, scale_y, skew_x;
} brio_pose_values;
/* `pivot` is the point of the part's own space round which a user's rotation or scale will turn it. */
brio_pose_values brio_split_transform(const brio_transform *transform, brio_vec2 pivot);
void brio_import_transform(brio_importer *importer, uint32_t part, const brio_transform *transform, brio_vec2 pivot);

/* gradients.c: a gradient whose stops mix as straight colours. The caller gets a reference, or NULL after a failure. */
brio_paint *brio_import_gradient(brio_importer *importer, const brio_gradient_desc *given);
/* The same, while a graphic plays. */
brio_result brio_straight_gradient(const brio_gradient_desc *given, brio_paint **out, brio_error *error);

/* images.c */
/* What a data: address holds, or a file in the graphic's folder or below it; free it on the importer's allocator.
 * Anything else fails, with the cause in `why`. */
brio_result brio_import_bytes(brio_importer *importer, const char *address, char **bytes, size_t *size,
                              brio_error *why);
bool brio_import_own_image(brio_importer *importer, brio_image *image);
/* What an address holds, as an image that is read once for the file. NULL, with a warning, if that fails. */
const brio_image *brio_import_image(brio_importer *importer, const char *address);

#endif
